//! The files of a release, for this machine's system.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use sha2::{Digest, Sha256};

use crate::cargo::{cargo, emptied, output, root, run, target};
use crate::notices::{self, NOTICES};
use crate::python::Environment;
use crate::{npm, site};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Each shell, and the name under which it looks for completions.
const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "rookroll.bash"),
    ("elvish", "rookroll.elv"),
    ("fish", "rookroll.fish"),
    ("powershell", "_rookroll.ps1"),
    ("zsh", "_rookroll"),
];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    /// The Python package's source
    Sdist,
    /// The Python package, with the program in it
    Wheel,
    /// An archive of the program, its licences, completions and manual pages
    Program,
    /// An archive of the static site. Needs the wasm target
    Site,
    /// The npm package. Needs Node.js and the wasm target
    Npm,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to make [default: all]
    #[arg(value_name = "PART")]
    parts: Vec<Part>,

    /// Stop unless this tag, such as v1.2.0, names the workspace's version
    #[arg(long)]
    tag: Option<String>,
}

pub(crate) fn make(args: &Args) -> Result<()> {
    if let Some(tag) = &args.tag {
        ensure!(*tag == format!("v{VERSION}"), "the tag is {tag}, but the version in Cargo.toml is {VERSION}");
    }
    let dist = Dist {
        python: Environment::new("python-dist", "requirements.txt")?,
        out: emptied(target().join("dist"))?,
        staging: emptied(target().join("dist-staging"))?,
    };
    for part in Part::value_variants().iter().filter(|part| args.parts.is_empty() || args.parts.contains(part)) {
        match part {
            Part::Sdist => run(dist.python.maturin("sdist --out").arg(&dist.out))?,
            Part::Wheel => dist.wheel()?,
            Part::Program => dist.program()?,
            Part::Site => dist.site()?,
            Part::Npm => dist.npm()?,
        }
    }
    dist.write_checksums()
}

struct Dist {
    python: Environment,
    out: PathBuf,
    /// Where an archive's folder is filled.
    staging: PathBuf,
}

impl Dist {
    /// The wheel is installed and its command is run, so that no broken one is published.
    fn wheel(&self) -> Result<()> {
        let notices = root().join("crates/python").join(NOTICES);
        fs::write(&notices, notices::of("rookroll-python")?)?;
        let built = self.python.build_wheel("--release");
        fs::remove_file(notices)?;
        let wheel = built?;
        self.python.install(&wheel)?;
        try_out(&self.python.program("rookroll"))?;
        fs::copy(&wheel, self.out.join(wheel.file_name().context("the wheel has no name")?))?;
        Ok(())
    }

    fn program(&self) -> Result<()> {
        // With the wheel's features, the program shares all its libraries with the wheel.
        let packages = "--package rookroll --package rookroll-python --features rookroll-python/extension";
        run(&mut cargo(&format!("build --locked --release --bin rookroll {packages}")))?;
        let name = format!("rookroll-{VERSION}-{OS}-{ARCH}");
        let folder = self.staging.join(&name);
        fs::create_dir_all(folder.join("completions"))?;
        let file = format!("rookroll{EXE_SUFFIX}");
        let program = folder.join(&file);
        fs::copy(target().join("release").join(file), &program)?;
        try_out(&program)?;
        for file in ["README.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT"] {
            fs::copy(root().join(file), folder.join(file))?;
        }
        fs::write(folder.join(NOTICES), notices::of("rookroll")?)?;
        for (shell, file) in COMPLETIONS {
            let script = output(Command::new(&program).args(["completions", shell]))?;
            fs::write(folder.join("completions").join(file), script)?;
        }
        run(Command::new(&program).args(["man", "--dir"]).arg(folder.join("man")))?;
        self.pack(&name, cfg!(windows))
    }

    fn site(&self) -> Result<()> {
        let name = format!("rookroll-{VERSION}-site");
        let folder = site::build(&site::Args { out: Some(self.staging.join(&name)) })?;
        for file in ["LICENSE-APACHE", "LICENSE-MIT"] {
            fs::copy(root().join(file), folder.join(file))?;
        }
        fs::write(folder.join(NOTICES), notices::of("rookroll-web")?)?;
        self.pack(&name, false)
    }

    fn npm(&self) -> Result<()> {
        let tarball = npm::build(&npm::Args::default())?;
        fs::copy(&tarball, self.out.join(tarball.file_name().context("the tarball has no name")?))?;
        Ok(())
    }

    /// Python is at hand for the wheel, and packs alike on every system.
    fn pack(&self, folder: &str, as_zip: bool) -> Result<()> {
        let (module, extension) = if as_zip { ("zipfile", "zip") } else { ("tarfile", "tar.gz") };
        let archive = self.out.join(format!("{folder}.{extension}"));
        run(self.python.module(module).arg("--create").arg(archive).arg(folder).current_dir(&self.staging))
    }

    /// In the format of `sha256sum`.
    fn write_checksums(&self) -> Result<()> {
        let mut files = fs::read_dir(&self.out)?.collect::<Result<Vec<_>, _>>()?;
        files.sort_by_key(fs::DirEntry::file_name);
        let mut sums = String::new();
        for file in files {
            let bytes = fs::read(file.path())?;
            writeln!(sums, "{:x}  {}", Sha256::digest(&bytes), file.file_name().display())?;
            println!("{:>6} kB  {}", bytes.len() / 1000, file.path().display());
        }
        Ok(fs::write(self.out.join("SHA256SUMS"), sums)?)
    }
}

fn try_out(program: &Path) -> Result<()> {
    let count = output(Command::new(program).args(["perft", "4"]))?;
    ensure!(count.trim() == "197281", "{} counts {count} in perft 4", program.display());
    Ok(())
}
