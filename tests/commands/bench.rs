//! The bench's node count is the fingerprint of the search and the evaluation.
//!
//! A commit that changes a count here states the new one, and the match that justifies it.

use crate::Folder;

#[test]
fn the_node_counts_are_those_of_the_last_tested_change() {
    let cases: [(&[&str], u64); 3] = [
        (&["bench"], 1_330_973),
        (&["bench", "9", "--evaluation", "Classical"], 242_649),
        (&["bench", "9", "--evaluation", "Simple"], 369_767),
    ];
    for (arguments, nodes) in cases {
        Folder::new().run(arguments, "").expect(0, &[&format!("\n{nodes} nodes ")]);
    }
}
