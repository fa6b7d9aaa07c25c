//! The tests of other systems, on Linux: those of ARM under QEMU, and those of Windows under Wine.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo::{root, run};
use crate::targets::ARM_LINUX;
use crate::toolchain::{Toolchain, cross_folder};

const QEMU: &str = "qemu-aarch64 -L /usr/aarch64-linux-gnu";
const WINDOWS: &str = "x86_64-pc-windows-gnu";
const MINGW: &str = "x86_64-w64-mingw32-gcc";

/// Rust takes its random numbers from a library that Wine 8 lacks.
const BCRYPT_PRIMITIVES: &str = "\
unsigned char SystemFunction036(void *bytes, unsigned long count);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
";

#[derive(Clone, Copy, clap::ValueEnum)]
enum System {
    /// Needs qemu-user and gcc-aarch64-linux-gnu
    Arm,
    /// Needs wine and gcc-mingw-w64-x86-64
    Windows,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    system: System,

    /// What `cargo test` is to run
    #[arg(trailing_var_arg = true, allow_hyphen_values = true, default_value = "--workspace")]
    selection: Vec<String>,
}

pub(crate) fn test(args: &Args) -> Result<()> {
    let target = match args.system {
        System::Arm => ARM_LINUX,
        System::Windows => WINDOWS,
    };
    let mut test = Toolchain::cross()?
        .cargo_for(target, "test --no-fail-fast")?
        .with_context(|| format!("the toolchain lacks the target: run rustup target add {target}"))?;
    fs::create_dir_all(cross_folder())?;
    match args.system {
        System::Arm => use_qemu(&mut test)?,
        System::Windows => use_wine(&mut test)?,
    }
    // insta would otherwise ask Cargo, from inside the emulator.
    run(test.args(&args.selection).env("INSTA_WORKSPACE_ROOT", root()).env("INSTA_UPDATE", "no"))
}

fn use_qemu(test: &mut Command) -> Result<()> {
    // QEMU does not follow a test into the programs that it starts.
    let launcher = cross_folder().join("rookroll-in-qemu");
    let program = format!("\"${{0%/*}}/{ARM_LINUX}/debug/rookroll-under-test\"");
    let path = "PATH=\"$PATH:/usr/bin\"";
    fs::write(&launcher, format!("#!/bin/sh\n{path} exec {QEMU} {program} \"$@\"\n"))?;
    run(Command::new("chmod").arg("+x").arg(&launcher))?;
    test.env("ROOKROLL_LAUNCHER", launcher);
    test.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc");
    test.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", QEMU);
    Ok(())
}

fn use_wine(test: &mut Command) -> Result<()> {
    let parts = cross_folder().join("wine-parts");
    fs::create_dir_all(&parts)?;
    fs::write(parts.join("bcryptprimitives.c"), BCRYPT_PRIMITIVES)?;
    let compile = |words: &str| run(Command::new(MINGW).args(words.split(' ')).current_dir(&parts));
    compile("-shared bcryptprimitives.c -ladvapi32 -o bcryptprimitives.dll")?;
    // `build-std` leaves out these two, which every program links and only 32-bit ones use.
    compile("-c -xc /dev/null -o rsbegin.o")?;
    compile("-c -xc /dev/null -o rsend.o")?;
    test.env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS", format!("-L{}", parts.display()));
    test.env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine");
    test.env("WINEPREFIX", cross_folder().join("wine")).env("WINEPATH", &parts).env("WINEDEBUG", "-all");
    // Wine then offers no downloads, adds nothing to the user's menus, and takes file names as UTF-8.
    test.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=").env("LC_ALL", "C.UTF-8");
    Ok(())
}
