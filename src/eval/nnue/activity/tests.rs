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

#[test]
fn a_knight_on_an_outpost_is_told_from_one_that_a_pawn_can_chase() {
    // The knight on c3 can jump to d5 once that is free, and to b5 now.
    let fen = "6k1/5p2/3p4/3N4/2P1P3/2N5/8/K7 w - -";
    assert_eq!(answers(&KNIGHT, fen), [[2, 0, 0, 1, 4, 0], [4, 1, 1, 0, 2, 1]]);
}

#[test]
fn a_bishop_is_judged_by_the_pawns_on_its_shade() {
    let fen = "5bk1/8/4p3/3pP3/3P4/8/7P/K1B5 w - -";
    assert_eq!(answers(&BISHOP, fen), [[3, 2, 0, 1, 0, 0]]);
}

#[test]
fn major_pieces_know_their_files() {
    let fen = "3q2k1/6p1/8/P7/8/8/3R4/R2Q3K w - -";
    let expected = [[0, 0, 1, 0, 1, 2, 0, 0], [0, 1, 0, 0, 0, 2, 1, 1], [1, 0, 0, 0, 0, 2, 1, 1]];
    assert_eq!(answers(&MAJOR, fen), expected);
}

#[test]
fn a_target_is_named_with_its_cheapest_attacker() {
    // The rook attacks the pawn on a2, which the king guards. The pawn and the queen attack the knight.
    let fen = "r2q2k1/8/8/4p3/3N4/8/P7/K7 w - -";
    assert_eq!(answers(&TARGET, fen), [[0, 8, 3, 1], [1, 27, 0, 0]]);
}

#[test]
fn a_passed_pawn_knows_both_kings_and_the_rook_behind_it() {
    let fen = "8/3k4/8/PP6/8/1K6/8/r7 w - -";
    assert_eq!(answers(&PAWN_RACE, fen), [[3, 3, 3, 2, 1], [3, 3, 2, 0, 1]]);
}

#[test]
fn material_and_space_are_counted() {
    let fen = "r3b1k1/8/4p3/3pP3/3P4/8/7P/K1B2N2 w - -";
    assert_eq!(answers(&IMBALANCE, fen), [[0, 0, 2, 0, 1, 1, 2]]);
    assert_eq!(answers(&PAWN_COUNT, fen), [[3, 2, 2, 2]]);
    // They are c5, e5, d6, f6, g5 and h6.
    assert_eq!(answers(&SPACE, fen), [[6, 2, 1]]);
}

/// A trainer's record is not checked to be a position.
#[test]
fn any_thirty_two_pieces_fit() {
    for kind in 0..6 {
        let (mut pieces, mut activity) = ([[Bitboard::EMPTY; 6]; 2], Activity::default());
        pieces[0][kind] = Bitboard(0xffff_0000_0000_ffff);
        activity.read(pieces, |feature| assert!(usize::from(feature) < ACTIVITY_FEATURES));
        assert_eq!(activity.features(Color::Black).len(), 7);
    }
}
