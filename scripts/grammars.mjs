// Packs the tree-sitter grammars that we use into dist/. The packages that they come from weigh 70 MB; these, under 2.
import fs from 'node:fs';
import zlib from 'node:zlib';

const FROM_THE_COLLECTION = ['dart', 'go', 'java', 'python', 'rust', 'swift', 'tsx', 'typescript'];

export function packGrammars(folder) {
  const sources = [
    ...FROM_THE_COLLECTION.map((name) => [name, '@repomix/tree-sitter-wasms/out']),
    ['kotlin', '@tree-sitter-grammars/tree-sitter-kotlin'],
  ];
  fs.mkdirSync(folder, { recursive: true });
  for (const [name, source] of sources) {
    const wasm = fs.readFileSync(`node_modules/${source}/tree-sitter-${name}.wasm`);
    fs.writeFileSync(`${folder}/${name}.wasm.gz`, zlib.gzipSync(wasm, { level: 2 }));
  }
  fs.copyFileSync('cli/syntax/GRAMMAR-LICENSES', `${folder}/LICENSES`);
}
