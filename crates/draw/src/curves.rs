//! A line chart of cumulative probabilities, such as the chance of having won by each shot.

use crate::svg::{FONT_FAMILY, Tag, Writer};

const WIDTH: f64 = 760.0;
const PLOT_LEFT: f64 = 64.0;
const PLOT_TOP: f64 = 72.0;
const PLOT_WIDTH: f64 = 664.0;
const PLOT_HEIGHT: f64 = 340.0;
const LEGEND_TOP: f64 = PLOT_TOP + PLOT_HEIGHT + 66.0;
const LEGEND_ROW: f64 = 22.0;

/// The most characters of a title or a label that fit.
const MOST_CHARACTERS: usize = 90;

/// Colours that colour-blind readers can tell apart. Dashes tell the lines apart in grey.
const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#000000", "#cc79a7", "#b07800"];
const DASHES: [&str; 5] = ["none", "9 4", "2 3", "9 3 2 3", "5 5"];

/// One line.
pub struct Curve {
    /// Its entry in the legend.
    pub label: String,
    /// Its chance, from 0 to 1, at each count from 0. Past the end, the line keeps the last value.
    pub chances: Vec<f64>,
}

/// The text around a plot.
pub struct Captions<'a> {
    /// The heading.
    pub title: &'a str,
    /// A line under it.
    pub subtitle: &'a str,
    /// What the horizontal axis counts.
    pub counted: &'a str,
}

/// Some curves as SVG.
pub fn svg(captions: &Captions<'_>, curves: &[Curve]) -> String {
    let height = LEGEND_TOP + LEGEND_ROW * curves.len() as f64;
    let root = Tag::root(WIDTH, height).with("font-family", FONT_FAMILY).with("font-size", 13);
    let mut svg = Writer::new(root.with("role", "img"));
    svg.text(Tag::new("title"), captions.title);
    svg.shape(Tag::new("rect").with("width", WIDTH).with("height", height).with("fill", "#fff"));
    svg.text(text_at(PLOT_LEFT, 30.0).with("font-size", 18), &shortened(captions.title));
    svg.text(text_at(PLOT_LEFT, 52.0).with("fill", "#555"), &shortened(captions.subtitle));

    let last = curves.iter().map(|curve| curve.chances.len()).max().unwrap_or(0).max(2) - 1;
    let x_of = |count: usize| PLOT_LEFT + PLOT_WIDTH * count as f64 / last as f64;
    let bottom = y_of(0.0);
    for percent in (0..=100).step_by(25) {
        let y = y_of(f64::from(percent) / 100.0);
        svg.shape(path(format!("M{PLOT_LEFT} {y}h{PLOT_WIDTH}"), "#ddd"));
        let label = text_at(PLOT_LEFT - 8.0, y + 4.0).with("text-anchor", "end");
        svg.text(label, &format!("{percent}%"));
    }
    for count in (0..=last).step_by(tick_step(last)) {
        svg.shape(path(format!("M{:.1} {PLOT_TOP}V{bottom}", x_of(count)), "#ddd"));
        svg.text(centred(x_of(count), bottom + 18.0), &count.to_string());
    }
    svg.text(centred(PLOT_LEFT + PLOT_WIDTH / 2.0, bottom + 38.0), captions.counted);

    for (number, curve) in curves.iter().enumerate() {
        let line = |outline| {
            let dashes = DASHES[number % DASHES.len()];
            let tag = path(outline, COLOURS[number % COLOURS.len()]);
            tag.with("stroke-width", 2).with("stroke-dasharray", dashes)
        };
        let point = |(count, &chance)| format!("{:.1} {:.1}", x_of(count), y_of(chance));
        let points: Vec<String> = curve.chances.iter().enumerate().map(point).collect();
        svg.shape(line(format!("M{}H{}", points.join("L"), x_of(last))));
        let y = LEGEND_TOP + LEGEND_ROW * number as f64;
        svg.shape(line(format!("M{PLOT_LEFT} {}h36", y - 4.0)));
        svg.text(text_at(PLOT_LEFT + 46.0, y), &shortened(&curve.label));
    }
    svg.finish()
}

fn y_of(chance: f64) -> f64 {
    PLOT_TOP + PLOT_HEIGHT * (1.0 - chance)
}

/// The distance between ticks: the least of 1, 2, 5, 10, 20, ... that gives at most ten steps.
fn tick_step(last: usize) -> usize {
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    steps.find(|step| last <= 10 * step).expect("the steps have no end")
}

fn path(outline: String, colour: &str) -> Tag {
    Tag::new("path").with("d", outline).with("fill", "none").with("stroke", colour)
}

fn text_at(x: f64, y: f64) -> Tag {
    Tag::new("text").with("x", format_args!("{x:.1}")).with("y", y)
}

fn centred(x: f64, y: f64) -> Tag {
    text_at(x, y).with("text-anchor", "middle")
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
