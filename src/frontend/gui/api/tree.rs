//! PGN with its variations as a tree, and back.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::position::board_of;
use crate::chess::Board;
use crate::frontend::gui::failure::{Failure, Result, sentence};
use crate::frontend::gui::http::{Call, Reply, json};
use crate::notation::{Annotation, Pgn, PgnReader, Variation};
use crate::review::model::words;

/// Variations within variations. Deeper ones couldn't be read again.
const DEEPEST: usize = 250;

/// The first node is the start. A node comes after its parent, whose first child is the main line.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Tree {
    tags: Vec<(String, String)>,
    result: String,
    nodes: Vec<Node>,
    /// What was left out.
    warnings: Vec<String>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Node {
    parent: Option<usize>,
    san: Option<String>,
    uci: Option<String>,
    /// After the move.
    fen: Option<String>,
    comments: Vec<String>,
    glyphs: Vec<u8>,
    /// The comments that open a variation.
    before: Vec<String>,
}

fn comments(annotations: &[Annotation]) -> Vec<String> {
    let texts = annotations.iter().filter_map(|annotation| match annotation {
        Annotation::Comment(text) => Some(text.trim().to_owned()),
        _ => None,
    });
    texts.collect()
}

impl Node {
    fn new(board: &Board, annotations: &[Annotation]) -> Self {
        let glyphs = annotations.iter().filter_map(|annotation| match *annotation {
            Annotation::Glyph(glyph) => Some(glyph),
            _ => None,
        });
        let (fen, comments) = (Some(board.to_string()), comments(annotations));
        Self { fen, comments, glyphs: glyphs.collect(), ..Self::default() }
    }

    fn annotations(&self) -> impl Iterator<Item = Annotation> {
        let glyphs = self.glyphs.iter().copied().map(Annotation::Glyph);
        glyphs.chain(self.comments.iter().cloned().map(Annotation::Comment))
    }
}

impl Tree {
    fn of(pgn: &Pgn) -> Self {
        let mut tree = Self {
            tags: pgn.tags().map(|(name, value)| (name.into(), value.into())).collect(),
            result: words::result(pgn.result()).into(),
            nodes: vec![Node::new(pgn.game().start(), pgn.annotations(0))],
            warnings: Vec::new(),
        };
        tree.graft(0, pgn, Vec::new());
        tree
    }

    /// Adds a line below a node, and then its variations.
    fn graft(&mut self, root: usize, line: &Pgn, mut before: Vec<String>) {
        let (boards, moves, first) = (line.game().boards(), line.game().moves(), self.nodes.len());
        let parent = |ply: usize| if ply == 0 { root } else { first + ply - 1 };
        for (ply, &mv) in moves.iter().enumerate() {
            self.nodes.push(Node {
                parent: Some(parent(ply)),
                san: Some(boards[ply].san(mv)),
                uci: Some(mv.to_string()),
                before: std::mem::take(&mut before),
                ..Node::new(&boards[ply + 1], line.annotations(ply + 1))
            });
        }
        // A variation without moves is only a remark.
        self.nodes[root].comments.extend(before);
        for played in 0..=moves.len() {
            let ply = played.saturating_sub(1);
            for annotation in line.annotations(played) {
                let Annotation::Variation(variation) = annotation else { continue };
                match variation.read(boards[ply]) {
                    Ok(other) => self.graft(parent(ply), &other, comments(other.annotations(0))),
                    Err(error) => self.warnings.push(sentence(format!(
                        "a variation at move {} is left out: {}",
                        boards[ply].move_number(),
                        error.fault()
                    ))),
                }
            }
        }
    }

    fn to_pgn(&self) -> Result<Pgn> {
        let malformed = || Failure::bad_input("each move needs a parent that comes before it");
        let root = self.nodes.first().ok_or_else(malformed)?;
        let mut children = vec![Vec::new(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().skip(1) {
            children[node.parent.filter(|&parent| parent < index).ok_or_else(malformed)?]
                .push(index);
        }
        let mut pgn = Pgn::new(board_of(root.fen.as_deref())?);
        pgn.annotations_mut(0).extend(root.annotations());
        self.extend(&mut pgn, &children[0], &children, 0)?;
        self.tags.iter().for_each(|(name, value)| pgn.set_tag(name, value));
        if pgn.game().outcome().is_none_or(|outcome| outcome.winner().is_none())
            && self.result != "*"
        {
            pgn.set_tag("Result", &self.result);
        }
        Ok(pgn)
    }

    /// Plays the first of some nodes and its main line. The others become variations.
    fn extend<'a>(
        &self,
        line: &mut Pgn,
        mut nodes: &'a [usize],
        children: &'a [Vec<usize>],
        depth: usize,
    ) -> Result {
        if depth > DEEPEST {
            return Err(Failure::bad_input(format!(
                "variations are nested more than {DEEPEST} deep"
            )));
        }
        while let [main, others @ ..] = nodes {
            let (node, board, ply) =
                (&self.nodes[*main], *line.game().board(), line.game().moves().len());
            line.annotations_mut(ply).extend(node.before.iter().cloned().map(Annotation::Comment));
            line.play(board.parse_coordinates_or_null(node.uci.as_deref().unwrap_or_default())?)?;
            line.annotations_mut(ply + 1).extend(node.annotations());
            for other in others {
                let mut variation = Pgn::new(board);
                self.extend(&mut variation, std::slice::from_ref(other), children, depth + 1)?;
                line.annotations_mut(ply + 1)
                    .push(Annotation::Variation(Variation::of(&variation)));
            }
            nodes = &children[*main];
        }
        Ok(())
    }
}

/// A FEN, or the first game of some PGN.
pub fn read(call: &Call) -> Reply {
    #[derive(Deserialize)]
    struct Pasted {
        text: String,
    }
    let Pasted { text } = call.body()?;
    let first = text.split_whitespace().next().unwrap_or_default();
    if first.matches('/').count() > 2 && !first.starts_with(['[', '{']) {
        return json(Tree::of(&Pgn::new(text.trim().parse()?)));
    }
    let mut games = PgnReader::new(text.as_bytes());
    let none = || Failure::bad_input("this is neither a FEN nor a game in PGN");
    let mut tree = Tree::of(&games.next().ok_or_else(none)??);
    if games.next().is_some() {
        tree.warnings.push("Only the first game was loaded. Games takes them all.".into());
    }
    json(tree)
}

pub fn write(call: &Call) -> Reply {
    json(json!({ "pgn": format!("{}\n", call.body::<Tree>()?.to_pgn()?) }))
}

pub fn of_game(call: &Call) -> Reply {
    json(Tree::of(&call.app.store.game(call.number::<u32>()? as usize)?))
}
