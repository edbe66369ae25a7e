//! A conversation with a GUI, in whichever protocol it asks for.

use std::error::Error;
use std::io::{self, IsTerminal};
use std::sync::{Arc, mpsc};
use std::thread;

use super::console::Console;
use super::protocol::{Flow, NAME};
use super::uci::Uci;
use super::xboard::{self, Xboard};
use crate::engine::{Engine, Queue};
use crate::notation::Input;

/// What the session waits for.
enum Message {
    Input(Input),
    EndOfInput,
    Xboard(xboard::Report),
}

struct Session {
    console: Arc<Console>,
    queue: Queue,
    uci: Uci,
    xboard: Xboard,
    speaks_xboard: bool,
}

/// Speaks UCI, or XBoard when told to, until `quit` or the end of the input.
pub fn run() -> Result<(), Box<dyn Error>> {
    // Bounded, so that input that comes faster than it is used stays in the pipe.
    let (sender, messages) = mpsc::sync_channel(16);
    let console = Arc::new(Console::default());
    let reports = sender.clone();
    // Sending fails only when the session is over.
    let post = Arc::new(move |report| _ = reports.send(Message::Xboard(report)));
    let mut session = Session {
        queue: Queue::start(Engine::new()?)?,
        uci: Uci::new(Arc::clone(&console)),
        xboard: Xboard::new(Arc::clone(&console), post),
        speaks_xboard: false,
        console,
    };
    if io::stdin().is_terminal() {
        session.console.send(&format!(
            "{NAME}, a chess engine, is waiting for UCI commands. Type quit, then run \
             'banyan play' for a game or 'banyan --help' for more."
        ));
    }
    thread::Builder::new().name("input".into()).spawn(move || forward_input(&sender))?;
    let mut flows = messages.into_iter().map(|message| session.handle(message));
    let ending = flows.find(|&flow| flow != Flow::Continue);
    drop(flows);
    if ending == Some(Flow::Quit) {
        session.queue.quit()
    } else {
        session.queue.finish()
    }
    Ok(())
}

/// Input that can't be read has ended as surely as any.
fn forward_input(sender: &mpsc::SyncSender<Message>) {
    let mut stdin = io::stdin().lock();
    let lines = std::iter::from_fn(|| Input::read(&mut stdin).ok().flatten());
    let mut messages = lines.map(Message::Input).chain([Message::EndOfInput]);
    _ = messages.try_for_each(|message| sender.send(message));
}

impl Session {
    fn handle(&mut self, message: Message) -> Flow {
        match message {
            Message::Input(input) => self.read(&input),
            Message::EndOfInput if self.speaks_xboard => self.xboard.end_input(&mut self.queue),
            Message::EndOfInput => Flow::Finish,
            Message::Xboard(report) => self.xboard.hear(report, &mut self.queue),
        }
    }

    fn read(&mut self, input: &Input) -> Flow {
        self.console.record_input(input);
        match self.console.take_log_failure() {
            Some(failure) if self.speaks_xboard => self.xboard.complain(failure),
            Some(failure) => self.uci.complain(failure),
            None => {}
        }
        let flow = self.pass_on(input);
        if flow != Flow::Switch {
            return flow;
        }
        self.queue.stop();
        self.speaks_xboard = !self.speaks_xboard;
        self.pass_on(input)
    }

    fn pass_on(&mut self, input: &Input) -> Flow {
        if self.speaks_xboard {
            self.xboard.read(input, &mut self.queue)
        } else {
            self.uci.read(input, &mut self.queue)
        }
    }
}
