//! `banyan play`.

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<(), Box<dyn std::error::Error>> {
    Err("not written yet".into())
}
