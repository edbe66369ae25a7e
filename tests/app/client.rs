//! A running app, and requests to it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use ureq::Agent;
use ureq::http::{Request, Response};

/// It is killed when it is dropped, with no chance to save anything.
pub struct App {
    child: Child,
    pub address: String,
    agent: Agent,
}

pub fn command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_banyan"));
    command.args(["gui", "--no-open", "--data"]).arg(folder).env("NO_PROXY", "127.0.0.1");
    command
}

impl App {
    /// With quick reviews.
    pub fn start(folder: &Path) -> Self {
        Self::of(command(folder).args(["--nodes", "3000"]))
    }

    pub fn of(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let agent = Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        Self { child, address: line.strip_prefix("Banyan is at ").unwrap().into(), agent }
    }

    pub fn send(&self, method: &str, path: &str, body: &[u8]) -> Response<ureq::Body> {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.address));
        match method {
            "GET" => self.agent.run(request.body(()).unwrap()).unwrap(),
            _ => self.agent.run(request.body(body).unwrap()).unwrap(),
        }
    }

    /// The lines of an answer as they come. Any but a stream has one.
    #[track_caller]
    pub fn lines(
        &self,
        method: &str,
        path: &str,
        body: &[u8],
    ) -> impl Iterator<Item = Value> + use<> {
        let mut response = self.send(method, &format!("api/{path}"), body);
        assert_eq!(response.status(), 200, "{path}: {:?}", response.body_mut().read_to_string());
        let lines = BufReader::new(response.into_body().into_reader()).lines();
        lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap())
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.lines("GET", path, &[]).last().unwrap()
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Value {
        self.lines("POST", path, body.to_string().as_bytes()).last().unwrap()
    }

    #[track_caller]
    pub fn put(&self, path: &str, body: Value) -> Value {
        self.lines("PUT", path, body.to_string().as_bytes()).last().unwrap()
    }

    /// The status and the sentence of a POST that fails.
    pub fn refusal(&self, path: &str, body: Value) -> (u16, String) {
        let mut response = self.send("POST", &format!("api/{path}"), body.to_string().as_bytes());
        let answer: Value = serde_json::from_reader(response.body_mut().as_reader()).unwrap();
        (response.status().into(), answer["error"].as_str().unwrap_or("no error").into())
    }

    pub fn text(&self, path: &str) -> String {
        self.send("GET", path, &[]).into_body().read_to_string().unwrap()
    }

    /// Without reviews.
    pub fn import(&self, bytes: impl AsRef<[u8]>) -> Value {
        self.lines("POST", "import?name=games.pgn&review=false", bytes.as_ref()).last().unwrap()
    }

    /// Waits for a status.
    pub fn until(&self, is_reached: impl Fn(&Value) -> bool) -> Value {
        let end = Instant::now() + Duration::from_secs(600);
        loop {
            let status = self.get("status");
            if is_reached(&status) {
                return status;
            }
            assert!(Instant::now() < end && status["failure"].is_null(), "{status}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn review_all(&self) {
        self.post("reviews/start", Value::Null);
        self.until(|status| status["queued"] == 0);
    }
}

impl Drop for App {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// An app on a folder of its own, which outlives it.
pub fn fresh() -> (tempfile::TempDir, App) {
    let folder = tempfile::tempdir().unwrap();
    let app = App::start(folder.path());
    (folder, app)
}
