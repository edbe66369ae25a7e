use super::*;

/// The answers behind each of White's inputs from one table: knights first, then bishops and so on.
fn answers<const N: usize>(table: &Table<N>, fen: &str) -> Vec<[usize; N]> {
    let mut activity = Activity::default();
    activity.read(pieces_of(&fen.parse::<Board>().unwrap()), |_| {});
    let digits = |feature: usize| {
        let (mut number, mut answers) = (feature - table.start, table.limits);
        for answer in answers.iter_mut().rev() {
            (number, *answer) = (number / *answer, number % *answer);
        }
        answers
    };
    let features = activity.features(Color::White).iter().map(|&feature| usize::from(feature));
    features.filter(|feature| (table.start..table.end()).contains(feature)).map(digits).collect()
}

#[test]
fn mobility_counts_the_squares_that_are_safe() {
    // The pawn takes c2 from the knight, which has b3 left. The rook has b1, d1 and c2 to c8, of
    // which the pawn takes c2 too.
    let fen = "7k/8/8/8/8/3p4/8/N1R1K3 w - -";
    assert_eq!(answers(&MOBILITY, fen), [[0, 7, 1], [2, 5, 7]]);
}

#[test]
fn contacts_tell_pins_targets_and_hanging_pieces() {
    // The pinned knight is guarded and attacks a loose rook. The bishop is loose and attacked.
    let fen = "r3r1k1/8/8/B7/3r4/8/4N3/4K3 w - -";
    assert_eq!(answers(&CONTACTS, fen), [[0, 2, 1, 2, 0, 1, 0], [1, 3, 0, 0, 0, 0, 0]]);
}

#[test]
fn only_a_passed_pawn_is_described() {
    let fen = "7k/6p1/P7/7P/8/8/8/K7 w - -";
    assert_eq!(answers(&PASSED_PAWN, fen), [[5, 0, 0, 0, 0, 1, 1]]);
}

#[test]
fn a_weak_back_rank_and_a_mating_queen_are_seen() {
    let back_rank = "3r2k1/8/8/8/8/8/5PPP/6K1 w - -";
    assert_eq!(answers(&CHECKS, back_rank), [[0, 0, 2, 0, 2, 0]]);
    assert_eq!(answers(&KING_RING, back_rank), [[0, 0, 2, 0, 0, 0]]);
    let mate_on_h2 = "6k1/8/8/8/6nq/8/5PPP/5RK1 w - -";
    assert_eq!(answers(&KING_RING, mate_on_h2), [[2, 1, 1, 0, 1, 1]]);
}

#[test]
fn forks_are_seen_a_move_ahead() {
    let by_knight = "6k1/8/8/8/3n4/8/8/R3K3 w - -";
    assert_eq!(answers(&COMING_THREATS, by_knight), [[0, 2, 0, 0, 0, 0]]);
    let by_pawn = "6k1/8/8/3p4/8/2N1R3/8/7K w - -";
    assert_eq!(answers(&COMING_THREATS, by_pawn), [[2, 0, 0, 0, 0, 0]]);
}

#[test]
fn a_trapped_piece_is_told_from_one_that_can_flee() {
    let trapped = "7r/Bkp5/1p6/8/8/8/8/4K3 w - -";
    assert_eq!(answers(&LOOSE_PIECES, trapped), [[1, 0, 1, 1, 0, 0]]);
    let free = "7r/Bk6/8/8/8/8/8/4K3 w - -";
    assert_eq!(answers(&LOOSE_PIECES, free), [[1, 0, 0, 1, 0, 0]]);
}

/// A trainer's record is not checked to be a position.
#[test]
fn any_thirty_two_pieces_fit() {
    for kind in 0..6 {
        let (mut pieces, mut activity) = ([[Bitboard::EMPTY; 6]; 2], Activity::default());
        pieces[0][kind] = Bitboard(0xffff_0000_0000_ffff);
        activity.read(pieces, |feature| assert!(usize::from(feature) < ACTIVITY_FEATURES));
        assert_eq!(activity.features(Color::Black).len(), 4);
    }
}
