//! Telling whether two spellings are one player's name.

/// A name without its case, commas or order: `Magnus Carlsen` is `CARLSEN, Magnus`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name(Vec<String>);

impl Name {
    pub fn new(spelling: &str) -> Self {
        let words = spelling.split(|letter: char| letter == ',' || letter.is_whitespace());
        let mut words: Vec<_> =
            words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect();
        words.sort();
        Self(words)
    }

    /// The same text for all its spellings.
    pub fn key(&self) -> String {
        self.0.join(" ")
    }

    /// Whether a text has all the name's runs of letters and digits, as any spelling of it has.
    pub fn may_be_in(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        let mut runs =
            self.0.iter().flat_map(|word| word.split(|one: char| !one.is_alphanumeric()));
        runs.all(|run| text.contains(run))
    }
}
