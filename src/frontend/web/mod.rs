//! The board, the review and the report as a browser shows them.
//!
//! The scripts are plain modules that show the data of `review::model` and `review::player`. They
//! know nothing of where it comes from or of the page's address, which is left to whoever uses them.

/// The symbols that the board's pieces refer to.
pub const PIECES: &str = include_str!("pieces.svg");

pub const STYLES: [&str; 4] = [
    include_str!("base.css"),
    include_str!("board.css"),
    include_str!("review.css"),
    include_str!("report.css"),
];

/// Each comes after those that it imports.
const MODULES: [&str; 20] = [
    include_str!("dom.js"),
    include_str!("model.js"),
    include_str!("position.js"),
    include_str!("pieces.js"),
    include_str!("arrows.js"),
    include_str!("hand.js"),
    include_str!("promotion.js"),
    include_str!("board.js"),
    include_str!("gauge.js"),
    include_str!("controls.js"),
    include_str!("graph.js"),
    include_str!("moves.js"),
    include_str!("notes.js"),
    include_str!("practice.js"),
    include_str!("overview.js"),
    include_str!("place.js"),
    include_str!("address.js"),
    include_str!("review.js"),
    include_str!("cards.js"),
    include_str!("report.js"),
];

/// All modules and one that uses them as a single module, for a page that can load nothing.
/// They then share one scope, so no two may declare the same name, and no import may rename.
pub fn bundle(main: &str) -> String {
    let mut is_import = false;
    let is_kept = |line: &&str| {
        let is_dropped = is_import || line.starts_with("import ");
        is_import = is_dropped && !line.ends_with(';');
        !is_dropped
    };
    let lines = MODULES.into_iter().chain([main]).flat_map(str::lines);
    lines.filter(is_kept).flat_map(|line| [line, "\n"]).collect()
}
