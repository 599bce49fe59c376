//! The colours that pictures and terminals share.

use std::fmt;

/// A colour in sRGB. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    /// The red channel.
    pub red: u8,
    /// The green channel.
    pub green: u8,
    /// The blue channel.
    pub blue: u8,
}

impl Colour {
    /// The colour with these channels.
    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self { red, green, blue }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.red, self.green, self.blue)
    }
}

/// A background for text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shade {
    /// Its colour.
    pub colour: Colour,
    /// Whether it is so dark that text on it should be white.
    pub dark: bool,
}

/// A scale of colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// From pale to dark blue.
    Amount,
    /// From blue through white to red.
    Difference,
}

const AMOUNT_STOPS: [Colour; 5] = [
    Colour::new(250, 252, 235),
    Colour::new(178, 224, 196),
    Colour::new(72, 170, 196),
    Colour::new(36, 96, 168),
    Colour::new(14, 34, 92),
];

const DIFFERENCE_STOPS: [Colour; 5] = [
    Colour::new(30, 92, 168),
    Colour::new(140, 190, 224),
    Colour::new(250, 250, 250),
    Colour::new(244, 160, 126),
    Colour::new(172, 28, 44),
];

/// The luma, out of 255, below which white text reads better than black.
const DARK_LUMA: f64 = 135.0;

impl Scale {
    /// The shade at a place on the scale, from 0 to 1.
    ///
    /// ```
    /// let deepest = fleetgen_draw::Scale::Amount.shade(1.0);
    /// assert_eq!(deepest.colour.to_string(), "#0e225c");
    /// assert!(deepest.dark);
    /// ```
    pub fn shade(self, place: f64) -> Shade {
        let stops = match self {
            Self::Amount => AMOUNT_STOPS,
            Self::Difference => DIFFERENCE_STOPS,
        };
        let along = place.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
        let stop = (along as usize).min(stops.len() - 2);
        let mix = |channel: fn(Colour) -> u8| {
            let from = f64::from(channel(stops[stop]));
            let to = f64::from(channel(stops[stop + 1]));
            from + (to - from) * (along - stop as f64)
        };
        let red = mix(|colour| colour.red);
        let green = mix(|colour| colour.green);
        let blue = mix(|colour| colour.blue);
        Shade {
            colour: Colour::new(red.round() as u8, green.round() as u8, blue.round() as u8),
            dark: 0.3 * red + 0.59 * green + 0.11 * blue < DARK_LUMA,
        }
    }
}
