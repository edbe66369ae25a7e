use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::descent::{Example, Likelihood, add_gradients, random_like};
use super::*;
use crate::chess::Game;
use crate::level::network::{Inputs, Network};
use crate::level::{Model, Player, Scene, policy_inputs};

/// Both sides move only their knights, and White has too little time for its last move.
const GAME: &str = "1. Nf3 { [%clk 0:01:00] } Nf6 2. Nc3 Nc6 3. Nd4 Nd5 4. Nb3 Nb6 5. Ne4 Ne5 \
                    6. Ng3 Ng6 { [%clk 0:00:30] } 7. Nf5 { [%clk 0:00:29.5] } *";

fn sample(event: &str, moves: &str, games: usize) -> Result<Sample, sample::SampleError> {
    let rated =
        format!("[Event {event:?}]\n[WhiteElo \"1000\"]\n[BlackElo \"2000\"]\n\n{moves}\n\n");
    let useless = "[Event \"?\"]\n[WhiteElo \"?\"]\n\n1. e4 *\n\n[Event \"?\"]\n\n1. e5 *\n\n\
                   [Event \"?\"]\n[WhiteElo \"900\"]\n\n1-0\n\n";
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, useless.to_owned() + &rated.repeat(games)).unwrap();
    Sample::read(file.path())
}

#[test]
fn only_rated_players_with_time_count() {
    let positions = |sample: &Sample| {
        let bands = validate(sample, &[0..1400, 1400..2100, 2100..3000]).unwrap();
        bands.iter().map(|band| band.positions).collect::<Vec<_>>()
    };
    let five = sample("Rated Bullet game", GAME, 5).unwrap();
    assert_eq!((five.games(), five.skipped), (5, 3));
    assert_eq!(positions(&five), [5, 5, 0]);
    let without_clocks = GAME.replace("%clk", "");
    assert_eq!(positions(&sample("Blitz", &without_clocks, 1).unwrap()), [2, 1, 0]);
    assert_eq!(positions(&sample("Bullet", &without_clocks, 1).unwrap()), [0, 0, 0]);
    assert!(sample("?", GAME, 0).is_err_and(|error| error.to_string().contains("no game has")));
}

#[test]
fn too_few_games_are_refused() {
    for (event, games) in [("Blitz", 1), ("Bullet", 20)] {
        let fitted = fit(&sample(event, GAME, games).unwrap(), |_, _| {});
        assert!(fitted.is_err_and(|error| error.to_string().contains("too few games")));
    }
}

#[test]
fn the_fit_learns_what_the_players_like_and_its_file_keeps_that() {
    let mut sample = sample("Blitz", GAME, 20).unwrap();
    let bytes = fit(&sample, |_, _| {}).unwrap().to_bytes();
    let model = Model::from_bytes(&bytes).unwrap();
    assert_eq!(Model::from_bytes(&bytes[..bytes.len() - 1]), None);

    let game =
        Game::new("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -".parse().unwrap());
    let moves = ["Nf3", "d4", "Bc4", "Qh5"].map(|san| game.board().parse_san(san).unwrap());
    let player = Player { elo: 1000, is_playing_bullet: false };
    let odds = model.policy.odds(&policy_inputs(&Scene::new(&game), player, &moves));
    assert!(odds[1..].iter().all(|&other| other < odds[0]), "{odds:?}");

    // The game that is held out isn't in the book.
    let start = model.openings.0.iter().find(|entry| entry.key == Game::default().board().key());
    assert_eq!(start.unwrap().games, [14, 5, 0, 0, 0]);
    sample.keep_held_out();
    assert_eq!(sample.games(), 1);
}

#[test]
fn the_gradients_are_the_slopes_of_the_likelihood() {
    let mut inputs = Inputs::default();
    inputs.amount(3.0);
    for amounts in [[4.0, 0.0], [-2.0, 5.0], [0.0, -3.0]] {
        inputs.start_move(amounts[0] / 8.0);
        amounts.into_iter().for_each(|amount| inputs.amount(amount));
    }
    for played in [vec![1], vec![0, 2]] {
        let examples = [Example { inputs: inputs.clone(), played }];
        let mut gradients = Network::zeroed(inputs.width());
        let network = random_like(&gradients, &mut Xoshiro256PlusPlus::seed_from_u64(1));
        add_gradients(&network, &examples[0], &mut gradients);
        let gradients = gradients.rows.as_flattened();
        let surprise = |index: usize, change: f32| {
            let mut network = network.clone();
            network.rows.as_flattened_mut()[index] += change;
            Likelihood::of(&network, &examples).surprise as f32
        };
        let is_off = |&index: &usize| {
            let slope = (surprise(index, 1e-4) - surprise(index, -1e-4)) / 2e-4;
            (slope - gradients[index]).abs() > 0.005
        };
        assert!(gradients.iter().filter(|gradient| gradient.abs() > 0.02).count() > 50);
        assert_eq!((0..gradients.len()).find(is_off), None);
    }
}

#[test]
fn a_rung_repeats_and_the_higher_level_wins_it() {
    assert_eq!(play_rung(600, 2, 1).unwrap(), play_rung(600, 2, 1).unwrap());
    let Results { won, drawn, lost } = play_rung(600, 15, 1).unwrap();
    assert!(won > lost && won + drawn + lost == 30, "{won} {drawn} {lost}");
}
