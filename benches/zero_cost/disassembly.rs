//! Reads this program's own x86-64 machine code, to see everything that a function can reach.

use std::collections::{BTreeSet, HashMap};
use std::process::Command;

/// What a hit must not contain, on any path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fault {
    Allocation,
    IndirectCall,
    PanicPath,
}

struct Function {
    name: String,
    /// The operand of each call and jump.
    branches: Vec<String>,
}

pub(crate) struct Program {
    functions: HashMap<u64, Function>,
    /// What the loader puts in each slot of the offset table: an address, or a library's symbol.
    slots: HashMap<u64, String>,
}

fn objdump(arguments: &[&str]) -> String {
    let output =
        Command::new("objdump").args(arguments).arg(std::env::current_exe().unwrap()).output();
    String::from_utf8(output.expect("reading machine code needs objdump").stdout).unwrap()
}

fn hex(text: &str) -> Option<u64> {
    u64::from_str_radix(text.split_whitespace().next()?, 16).ok()
}

impl Program {
    pub(crate) fn read() -> Self {
        let mut functions = HashMap::new();
        for block in objdump(&["--disassemble", "--no-show-raw-insn"]).split("\n\n") {
            let mut lines = block.lines();
            let Some((address, name)) = lines.next().and_then(|line| line.split_once(" <")) else {
                continue;
            };
            let instructions = lines.filter_map(|line| {
                line.split_once(":\t")?.1.trim_start_matches("addr32 ").split_once(' ')
            });
            let branches = instructions
                .filter(|(mnemonic, _)| mnemonic.starts_with('j') || mnemonic.starts_with("call"))
                .map(|(_, operand)| operand.trim().to_owned());
            let name = name.trim_end_matches(">:").to_owned();
            functions
                .insert(hex(address).unwrap(), Function { name, branches: branches.collect() });
        }
        let slot = |line: &str| Some((hex(line)?, line.split_whitespace().last()?.to_owned()));
        Self { functions, slots: objdump(&["--dynamic-reloc"]).lines().filter_map(slot).collect() }
    }

    /// The faults in `symbol` and in all that it calls.
    pub(crate) fn faults(&self, symbol: &str) -> BTreeSet<Fault> {
        let start = self.functions.iter().find(|(_, function)| function.name == symbol);
        let mut queue = vec![*start.unwrap_or_else(|| panic!("no function `{symbol}`")).0];
        let (mut seen, mut faults) = (BTreeSet::new(), BTreeSet::new());
        while let Some(address) = queue.pop() {
            // A jump to anything but the start of a function stays inside its own.
            let Some(function) = self.functions.get(&address).filter(|_| seen.insert(address))
            else {
                continue;
            };
            if let Some(fault) = fault_of(&function.name).filter(|_| function.name != symbol) {
                faults.insert(fault);
                continue;
            }
            for operand in &function.branches {
                if !operand.starts_with('*') {
                    queue.extend(hex(operand));
                    continue;
                }
                // A call through the offset table has a fixed target, like a direct one.
                match operand.split_once("(%rip)").and_then(|(_, rest)| self.slot(rest)) {
                    None => _ = faults.insert(Fault::IndirectCall),
                    Some(target) => match target.strip_prefix("*ABS*+0x") {
                        Some(address) => queue.extend(hex(address)),
                        None => faults.extend(fault_of(target)),
                    },
                }
            }
        }
        faults
    }

    fn slot(&self, comment: &str) -> Option<&String> {
        self.slots.get(&hex(comment.split_once('#')?.1)?)
    }
}

fn fault_of(symbol: &str) -> Option<Fault> {
    if ["panic", "_fail", "abort"].iter().any(|word| symbol.contains(word)) {
        Some(Fault::PanicPath)
    } else {
        symbol.contains("alloc").then_some(Fault::Allocation)
    }
}
