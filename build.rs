//! Chooses the network to embed. OpenBench tests one by building it in, through `BANYAN_NETWORK`.

fn main() {
    println!("cargo::rerun-if-env-changed=BANYAN_NETWORK");
    let chosen = std::env::var("BANYAN_NETWORK").ok().filter(|path| !path.is_empty());
    println!("cargo::rustc-env=BANYAN_NETWORK={}", chosen.as_deref().unwrap_or("banyan.nnue"));
}
