#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError } from 'commander';
import { LembraError } from '../platform/errors.js';
import { VERSION } from '../platform/package.js';
import { plain } from './output.js';

const count = (typed: string) => {
  if (/^[1-9]\d{0,8}$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError('Give a whole number, 1 or more.');
};
const list = (typed: string) =>
  typed
    .split(',')
    .map((part) => part.trim())
    .filter(Boolean);

const program = new Command('lembra')
  .description('A study memory: cited search and flashcards for AI assistants.')
  .version(VERSION)
  .option('--json', 'print one JSON object a line')
  .option('--user <email>', 'act as this account (default: the first one)')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Add --help to see how it is used.')
  .exitOverride();

/** A command's file is loaded only when it runs. Its function takes the options, and then the arguments. */
function add(parent: Command, usage: string, description: string, load: () => Promise<(...args: never[]) => unknown>) {
  const command = parent.command(usage).description(description);
  return command.action(async () => {
    await Reflect.apply(await load(), undefined, [command.optsWithGlobals(), ...command.processedArgs]);
  });
}
const group = (name: string, description: string) => program.command(name).description(description);

add(program, 'serve', 'run the web app, REST and MCP', async () => (await import('./serve.js')).serve).option(
  '--no-worker',
  'leave imports to other processes',
);
add(program, 'worker', 'run a worker alone', async () => (await import('./worker.js')).work)
  .option('--lanes <names>', 'some of fetch,extract,ocr,fit (default: all)', list)
  .option('--concurrency <n>', 'jobs at once, in each lane', count);
add(
  program,
  'mcp',
  'serve the tools over stdio, as the token or key in LEMBRA_TOKEN',
  async () => (await import('./mcp.js')).mcp,
);

add(
  program,
  'import <inputs...>',
  'import files, folders and links, and wait until they are searchable',
  async () => (await import('./import.js')).importInputs,
)
  .option('--collection <name>', "put them in this collection (default for a folder: the folder's name)")
  .option('--title <title>', 'the title, for a single input')
  .option('--password <password>', 'for locked PDFs; LEMBRA_PDF_PASSWORD keeps it out of the process list')
  .option('--url <link>', 'the link that a single file stands for, such as the video of a caption file');
add(program, 'search <query...>', 'print cited excerpts', async () => (await import('./search.js')).search)
  .option('--memory <id>', 'within one memory')
  .option('--collection <name>', 'within one collection')
  .option('--type <type>', 'conteudo, nota, ideia, duvida or acao')
  .option('--limit <n>', 'at most 8', count);
add(program, 'list', 'list the library', async () => (await import('./library.js')).list).option(
  '--bin',
  'list the bin instead',
);
add(program, 'remove <memory-ids...>', 'move memories to the bin', async () => (await import('./library.js')).remove);
add(
  program,
  'undo-remove <memory-ids...>',
  'take memories out of the bin',
  async () => (await import('./library.js')).undoRemove,
);
add(
  group('note', 'notes, ideas, doubts and actions'),
  'add <memory-id> <text>',
  'write on a memory',
  async () => (await import('./note.js')).addNote,
)
  .option('--type <type>', 'nota, ideia, duvida or acao', 'nota')
  .option('--page <n>', 'the physical page', count);

const cards = group('cards', 'flashcards as files');
add(
  cards,
  'import <file>',
  'import an Anki .apkg, CSV or TSV file',
  async () => (await import('./cards.js')).importCards,
).option('--workspace <id>', 'default: the oldest');
add(
  cards,
  'export <file>',
  'export to .apkg, .csv or .tsv, by the name',
  async () => (await import('./cards.js')).exportCards,
).option('--workspace <id>', 'default: the oldest');

const scoped = (command: Command) =>
  command
    .option('--name <name>', 'what it is for')
    .option('--memories <ids>', 'only these memories', list)
    .option('--collections <names>', 'only these collections, their future members included', list)
    .option('--types <types>', 'only some of conteudo,nota,ideia,duvida,acao', list);
const token = group('token', 'read-only library tokens');
scoped(add(token, 'create', 'create a token, shown once', async () => (await import('./credentials.js')).createToken));
add(token, 'list', 'list the tokens', async () => (await import('./credentials.js')).listTokens);
add(token, 'revoke <id>', 'revoke a token', async () => (await import('./credentials.js')).revoke);
const key = group('key', 'keys for cards, and optionally the library');
scoped(add(key, 'create', 'create a key, shown once', async () => (await import('./credentials.js')).createKey)).option(
  '--with <rights>',
  '"memories" adds the read-only library tools, "library" importing and editing too',
  list,
);
add(key, 'list', 'list the keys', async () => (await import('./credentials.js')).listKeys);
add(key, 'revoke <id>', 'revoke a key', async () => (await import('./credentials.js')).revoke);
add(program, 'audit', 'print recent calls, newest first', async () => (await import('./audit.js')).audit).option(
  '--limit <n>',
  'how many',
  count,
  50,
);

const user = group('user', 'accounts');
add(user, 'create <email>', 'create an account', async () => (await import('./user.js')).createUser);
add(user, 'list', 'list the accounts', async () => (await import('./user.js')).listUsers);
add(
  user,
  'invite <email>',
  'print a one-time link with which that person opens an account',
  async () => (await import('./user.js')).inviteUser,
);
add(
  user,
  'reset <email>',
  'print a one-time link that sets a new password',
  async () => (await import('./user.js')).resetUser,
);
add(user, 'export <file>', "write an account's archive", async () => (await import('./archive.js')).exportAccount);
add(user, 'import <file>', 'read an archive into an account', async () => (await import('./archive.js')).importAccount);
add(
  user,
  'delete <email>',
  'delete an account and all that it has',
  async () => (await import('./archive.js')).deleteUser,
).option('--yes', 'confirm');

add(
  program,
  'backup <file>',
  'copy the whole installation, while it serves',
  async () => (await import('./backup.js')).backup,
);
add(
  program,
  'restore <file>',
  'fill an empty installation, of either profile, from a backup',
  async () => (await import('./backup.js')).restore,
);
add(
  program,
  'doctor',
  'check records, files and index against each other',
  async () => (await import('./doctor.js')).doctor,
).option('--repair', 'mend what can be mended');
add(program, 'reindex', 'rebuild the index from the database', async () => (await import('./reindex.js')).rebuild);

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && 2;
  else {
    console.error(`lembra: ${plain((error as Error).message || String((error as { code?: string }).code))}`);
    process.exitCode = error instanceof LembraError && error.code === 'invalid_argument' ? 2 : 1;
  }
}
