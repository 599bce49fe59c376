//! What reaches a picture of the text that users wrote, and the colours of a terminal.

use fleetgen_core::{Cell, EdgeLabels, Game, Rules, Spacing};
use fleetgen_draw::canvas::{Canvas, Weight, point};
use fleetgen_draw::panel::{self, Panel};
use fleetgen_draw::table::{self, Style};
use fleetgen_draw::{Scale, odds, pdf};

/// A name with markup, a right-to-left override, an isolate and an escape.
const NAME: &str = "<a\u{202e}b\u{2066}c\x1b> & \"d\"";
const ESCAPED: &str = ">&lt;abc&gt; &amp; \"d\"</";

fn named_canvas(name: &str) -> Canvas {
    let mut canvas = Canvas::new(100.0, 100.0);
    canvas.text(point(0.0, 50.0), name, 10.0, Weight::Regular);
    canvas
}

#[test]
fn svg_escapes_markup_and_drops_hidden_characters() {
    let name = format!("{NAME}\u{ffff}");
    assert!(named_canvas(&name).to_svg().contains(ESCAPED));

    let rows = [vec![0.5]];
    let panel = Panel::new(&name, &rows, Scale::Amount, 0.0..=1.0);
    let page = panel::page(&name, std::slice::from_ref(&name), &[panel]);
    // The page's title comes twice: as its heading, and as its name for screen readers.
    assert_eq!(page.matches(ESCAPED).count(), 4);
}

#[test]
fn pdf_drops_hidden_characters() {
    let document = |name| pdf::document(name, [named_canvas(name)]);
    assert_eq!(document(NAME), document("<abc> & \"d\""));
    assert_ne!(document(NAME), document("<ab> & \"d\""));
}

#[test]
fn a_coloured_table_has_readable_numbers_and_plain_signs() {
    let sign = |cell: Cell| (cell.x == 2).then_some("X");
    let table = table::percentages(&[vec![0.0, 0.5, 1.0]], 0.5, Style::Coloured, sign);
    let black_on_pale = "\x1b[48;2;250;252;235;38;5;16m  0.0 \x1b[0m";
    let white_on_dark = "\x1b[48;2;14;34;92;38;5;231m 50.0 \x1b[0m";
    assert_eq!(table, format!("       A     B     C\n 1 {black_on_pale}{white_on_dark}    X"));
}

/// The contrast of two colours written as `#rgb` or `#rrggbb`, by the formula of WCAG 2.
fn contrast(first: &str, second: &str) -> f64 {
    let brightness = |colour: &str| {
        let digits = (colour.len() - 1) / 3;
        let channel = |index: usize| {
            let hex = colour[1 + index * digits..][..digits].repeat(2 / digits);
            let share = f64::from(u8::from_str_radix(&hex, 16).unwrap()) / 255.0;
            if share <= 0.04045 { share / 12.92 } else { ((share + 0.055) / 1.055).powf(2.4) }
        };
        0.2126 * channel(0) + 0.7152 * channel(1) + 0.0722 * channel(2) + 0.05
    };
    let ratio = brightness(first) / brightness(second);
    ratio.max(1.0 / ratio)
}

#[test]
fn every_number_of_a_picture_has_enough_contrast() {
    assert!((contrast("#777777", "#fff") - 4.48).abs() < 0.01);
    let rows: Vec<Vec<f64>> =
        (0..10).map(|y| (0..20).map(|x| f64::from(20 * y + x) / 199.0).collect()).collect();
    for scale in [Scale::Amount, Scale::Difference] {
        let page = panel::page("", &[], &[Panel::new("", &rows, scale, 0.0..=1.0)]);
        let fill = |element: &str| Some(element.split_once("fill=\"")?.1.split_once('"')?.0.into());
        let elements: Vec<&str> = page.split('<').collect();
        let cells = elements.windows(2).filter(|pair| pair[0].starts_with("rect"));
        let colours: Vec<(String, String)> = cells
            .filter(|pair| pair[1].starts_with("text"))
            .filter_map(|pair| fill(pair[0]).zip(fill(pair[1])))
            .collect();
        assert_eq!(colours.len(), 200);
        for (background, ink) in colours {
            assert!(contrast(&background, &ink) >= 4.5, "{ink} on {background}");
        }
    }
}

#[test]
fn a_stamped_drawing_is_stored_once() {
    let drawing = std::sync::Arc::new(named_canvas("stamped"));
    let mut page = Canvas::new(500.0, 500.0);
    for at in 0..3 {
        page.stamp(&drawing, point(100.0 * at as f32, 0.0), 1.0);
    }
    let svg = page.to_svg();
    assert_eq!([svg.matches("stamped").count(), svg.matches("<use ").count()], [1, 3]);
    let pdf = pdf::document("", [page.clone(), page]);
    assert_eq!(String::from_utf8_lossy(&pdf).matches("/Subtype /Form").count(), 1);
}

#[test]
fn odds_are_drawn_with_the_labels_of_the_users_file_as_text() {
    let rules = Rules::new("3x1".parse().unwrap(), "2".parse().unwrap(), Spacing::Touch).unwrap();
    let game = Game::new(&rules);
    let columns = ["7", "8", "9"].map(String::from).into();
    let labels = EdgeLabels { columns, rows: vec!["<b\x1b>".into()] };
    let heatmap = game.heatmap().unwrap().with_labels(labels);

    let table = odds::table(&game, &heatmap, Style::Plain);
    assert_eq!(table, "        7     8     9\n<b>  50.0 100.0  50.0");
    let svg = odds::svg(&game, &heatmap);
    for text in [">7</text>", ">&lt;b&gt;</text>", "Best shot: &lt;b&gt;8,"] {
        assert!(svg.contains(text), "{text}");
    }
}

#[test]
fn a_fit_shows_the_wanted_shares_and_then_the_fitted_ones() {
    use fleetgen_core::{Fit, Progress, Rules, Spacing};

    // A ship of 2 on a strip of 3 always lies on the middle cell.
    let rules = Rules::new("3x1".parse().unwrap(), "2".parse().unwrap(), Spacing::Touch).unwrap();
    let fit = Fit::new(&rules, &[vec![1.0; 3]], None, &Progress::new()).unwrap();
    let svg = fleetgen_draw::fit::svg(&rules, &fit);
    let (wanted, fitted) = svg.split_once("Fitted occupancy").unwrap();
    assert!(wanted.contains("No prior can match") && wanted.contains("B1, off by 0.3333"));
    assert_eq!(wanted.matches(">66.7<").count(), 3);
    assert!(fitted.contains(">50.0<") && !fitted.contains(">66.7<"));
}
