use super::*;
use crate::level::Sight;

/// Both sides move only their knights, and White has too little time for its last move.
const GAME: &str = "1. Nf3 Nf6 2. Nc3 Nc6 3. Nd4 Nd5 4. Nb3 Nb6 5. Ne4 Ne5 6. Ng3 { [%clk 0:01:00] } \
                    Ng6 { [%clk 0:00:30] } 7. Nf5 { [%clk 0:00:29.5] } *";

fn sample(rated_games: usize) -> Result<Sample, sample::SampleError> {
    let rated = format!("[Event \"?\"]\n[WhiteElo \"1000\"]\n[BlackElo \"2000\"]\n\n{GAME}\n\n");
    let useless = "[Event \"?\"]\n[WhiteElo \"?\"]\n\n1. e4 *\n\n[Event \"?\"]\n\n1. e5 *\n\n";
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, useless.to_owned() + &rated.repeat(rated_games)).unwrap();
    Sample::read(file.path())
}

#[test]
fn only_rated_players_with_time_count() {
    let five = sample(5).unwrap();
    assert_eq!((five.games(), five.decisions(), five.skipped), (5, 5 * 12, 2));
    let bands = cross_validate(&five, &[0..1400, 1400..2100, 2100..3000]).unwrap();
    assert_eq!(bands.iter().map(|band| band.positions).collect::<Vec<_>>(), [5, 5, 0]);
    assert!(sample(4).is_err_and(|error| error.to_string().contains("fewer than 5 games")));
}

#[test]
fn the_fit_learns_what_the_players_like() {
    let model = fit(&sample(5).unwrap());
    let text = source(&model);
    let weight = |name: &str| {
        let mut rows = text.lines().filter(|line| line.starts_with("    ("));
        let place = rows.position(|row| row.contains(&format!("{name:?}"))).unwrap();
        model.0[place][Sight::Glance as usize]
    };
    assert!(weight("knight") > 0.0 && weight("pawn") < 0.0, "{text}");
    assert!(weight("castles").abs() < weight("knight") / 5.0, "nobody could castle");
}

#[test]
fn a_rung_repeats_and_the_higher_level_wins_it() {
    assert_eq!(play_rung(600, 2, 1).unwrap(), play_rung(600, 2, 1).unwrap());
    let Results { won, drawn, lost } = play_rung(600, 15, 1).unwrap();
    assert!(won > lost && won + drawn + lost == 30, "{won} {drawn} {lost}");
}
