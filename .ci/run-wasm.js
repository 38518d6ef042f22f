// Runs a wasm32-unknown-unknown program, and exits with what its `main` returns.
const bytes = require("fs").readFileSync(process.argv[2]);
const { exports: program } = new WebAssembly.Instance(new WebAssembly.Module(bytes));
const code = program.main(0, 0);
console.log(`main returned ${code}`);
process.exit(code);
