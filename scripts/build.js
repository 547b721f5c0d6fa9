/** Fills dist/: the bundles, the type declarations, the JSON Schemas, the template workbooks and the 3D models. */
import { toJsonSchema } from '@valibot/to-json-schema';
import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, runnerImport } from 'vite';
import { writeModels } from './models/index.js';

async function writeBundles() {
  const servers = ['redis', 'cli', 'gateway'];
  for (const mode of ['worker', 'learner', 'vdevs', 'module', 'classic', 'plugin', 'global', ...servers])
    await build({ mode });
  chmodSync('dist/cli.js', 0o755);
}

function writeTypes() {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', 'tsconfig.types.json'], { stdio: 'inherit' });
  // The workspaces are not published, so declarations must find each other by path.
  for (const file of readdirSync('dist/types', { recursive: true }).filter((name) =>
    name.endsWith('.d.ts'),
  )) {
    const near = (workspace) => posix.relative(dirname(file).replaceAll('\\', '/'), `${workspace}/src`);
    const path = join('dist/types', file);
    const text = readFileSync(path, 'utf8');
    writeFileSync(
      path,
      text.replace(
        /@shoptwin\/([\w-]+)(\/[\w/.-]+)?/g,
        (_, workspace, rest) => near(workspace) + (rest ?? '/index.js'),
      ),
    );
  }
}

async function writeSchemas() {
  const { module } = await runnerImport('./packages/core/src/schemas.ts');
  const { skinSchema } = (await runnerImport('./packages/babylon-scene/src/skin/schema.ts')).module;
  mkdirSync('dist/schemas');
  for (const [name, schema] of Object.entries({ ...module.schemas, skin: skinSchema })) {
    // Whether a date is real is beyond JSON Schema.
    const converted = toJsonSchema(schema, { ignoreActions: ['check', 'transform'] });
    const json = { $schema: converted.$schema, title: `shoptwin ${name}`, ...converted };
    writeFileSync(`dist/schemas/${name}.schema.json`, `${JSON.stringify(json, null, 2)}\n`);
  }
}

function writeDecoders() {
  mkdirSync('dist/decoders');
  for (const [from, to] of [
    ['draco_decoder_gltf.js', 'draco.js'],
    ['draco.license', 'draco.license'],
  ])
    copyFileSync(
      fileURLToPath(import.meta.resolve(`@babylonjs/core/assets/Draco/${from}`)),
      `dist/decoders/${to}`,
    );
}

async function writeTemplate() {
  const { module } = await runnerImport('./packages/core/src/import/tables/write/template.ts');
  for (const [name, bytes] of Object.entries(module.templates())) writeFileSync(`dist/${name}`, bytes);
}

rmSync('dist', { recursive: true, force: true });
await writeBundles();
writeTypes();
await writeSchemas();
await writeTemplate();
writeDecoders();
await writeModels('dist/models');
