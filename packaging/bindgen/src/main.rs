//! Writes the JavaScript that loads a WebAssembly module. wasm-bindgen's tool must be of exactly the version that
//! the module was built with. Built from this workspace's lock file it always is, and nothing has to be installed.

use anyhow::Context;

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let (module, folder) = arguments.next().zip(arguments.next()).context("usage: bindgen MODULE FOLDER")?;
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
