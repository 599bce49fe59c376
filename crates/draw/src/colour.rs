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

    /// Its relative luminance as WCAG defines it, from 0 for black to 1 for white.
    fn luminance(self) -> f64 {
        let linear = |channel: u8| match f64::from(channel) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        };
        0.2126 * linear(self.red) + 0.7152 * linear(self.green) + 0.0722 * linear(self.blue)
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
    /// Whether it is so dark that text on it should be white, and not black.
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

/// The luminance on which white and black text have the same contrast, which is 4.58 to 1.
const DARK_LUMINANCE: f64 = 0.179;

impl Scale {
    /// The shade at a point on the scale, from 0 to 1.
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
            (from + (to - from) * (along - stop as f64)).round() as u8
        };
        let colour = Colour {
            red: mix(|colour| colour.red),
            green: mix(|colour| colour.green),
            blue: mix(|colour| colour.blue),
        };
        Shade { colour, dark: colour.luminance() < DARK_LUMINANCE }
    }
}
