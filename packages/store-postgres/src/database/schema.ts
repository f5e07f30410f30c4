import { MootError } from '@mootbook/core'
import type { Transaction } from './connection.js'
import { badConfig, errorCode } from './failures.js'

/**
 * Each brings the schema to the next version. Add to the list, and never change what has been released.
 * A new format of event needs a step too, since that is what stops older clients.
 */
export const MIGRATIONS: readonly string[] = [
  `
  -- A writer locks its KB's row, so the changes to one KB take turns.
  CREATE TABLE mootbook.kbs (
    kb text COLLATE "C" PRIMARY KEY,
    entries bigint NOT NULL DEFAULT 0,
    words bigint NOT NULL DEFAULT 0
  );

  -- The truth. The body is JSON as text, since jsonb refuses NUL and lone surrogates, and reorders fields.
  CREATE TABLE mootbook.events (
    kb text COLLATE "C" NOT NULL,
    seq bigint NOT NULL,
    id text COLLATE "C" NOT NULL,
    type text NOT NULL,
    key text COLLATE "C",
    second_key text COLLATE "C",
    body text NOT NULL,
    PRIMARY KEY (kb, seq),
    UNIQUE (id, kb)
  );
  CREATE INDEX events_key ON mootbook.events (key);
  CREATE INDEX events_second_key ON mootbook.events (second_key) WHERE second_key IS NOT NULL;

  CREATE FUNCTION mootbook.keep_events() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog AS $$
  BEGIN
    IF TG_OP = 'UPDATE' THEN
      IF (NEW.kb, NEW.seq, NEW.id, NEW.type, NEW.key, NEW.second_key)
          IS NOT DISTINCT FROM (OLD.kb, OLD.seq, OLD.id, OLD.type, OLD.key, OLD.second_key)
        AND octet_length(NEW.body) <= octet_length(OLD.body)
        AND EXISTS (
          SELECT FROM mootbook.events
          WHERE key IN (OLD.key, OLD.second_key) AND type = 'redact' AND kb || '' = OLD.kb)
      THEN
        RETURN NEW;
      END IF;
    END IF;
    RAISE EXCEPTION 'mootbook.events is append-only: only the events of a purged entry can be cut down';
  END $$;
  CREATE TRIGGER keep_each BEFORE UPDATE OR DELETE ON mootbook.events
    FOR EACH ROW EXECUTE FUNCTION mootbook.keep_events();
  CREATE TRIGGER keep_all BEFORE TRUNCATE ON mootbook.events
    FOR EACH STATEMENT EXECUTE FUNCTION mootbook.keep_events();

  -- The rest is derived from the events, and "moot reindex" rebuilds it.
  CREATE TABLE mootbook.entries (
    kb text COLLATE "C" NOT NULL,
    key text COLLATE "C" NOT NULL,
    status text COLLATE "C" NOT NULL,
    created_at text COLLATE "C" NOT NULL,
    length integer NOT NULL,
    lexemes tsvector NOT NULL,
    label_digests text[] COLLATE "C" NOT NULL,
    labels text NOT NULL,
    topic_stems text NOT NULL,
    title_stems text NOT NULL,
    text_stems text NOT NULL,
    PRIMARY KEY (key, kb)
  ) WITH (toast_tuple_target = 8000);
  ALTER TABLE mootbook.entries ALTER lexemes SET STORAGE MAIN;
  CREATE INDEX entries_newest ON mootbook.entries (kb, status, created_at, key);
  CREATE INDEX entries_lexemes ON mootbook.entries USING gin (lexemes);
  CREATE INDEX entries_labels ON mootbook.entries USING gin (label_digests);

  CREATE TABLE mootbook.stems (
    kb text COLLATE "C" NOT NULL,
    stem text COLLATE "C" NOT NULL,
    entries integer NOT NULL,
    PRIMARY KEY (kb, stem)
  ) WITH (fillfactor = 50);

  -- The words that differ from their stems, for a search by prefix.
  CREATE TABLE mootbook.words (
    kb text COLLATE "C" NOT NULL,
    word text COLLATE "C" NOT NULL,
    stem text COLLATE "C" NOT NULL,
    PRIMARY KEY (kb, word)
  );

  CREATE TABLE mootbook.labels (
    kb text COLLATE "C" NOT NULL,
    label text COLLATE "C" NOT NULL,
    status text COLLATE "C" NOT NULL,
    entries integer NOT NULL,
    PRIMARY KEY (kb, label, status)
  ) WITH (fillfactor = 50);
  `,
]

/** "moot" in ASCII. */
const MIGRATION_LOCK = 0x6d6f6f74
const SELECT_VERSION = 'SELECT version FROM mootbook.migrations ORDER BY 1 DESC LIMIT 1'

/** The cause of a failure that a migration mends. Version 0 means that there are no tables. */
export class OutdatedSchema extends Error {
  constructor(readonly version: number) {
    super(`The schema is at version ${version}.`)
  }
}

function parseVersion(rows: { version: number }[], migrations: readonly string[]): number {
  const version = rows[0]?.version ?? 0
  if (version <= migrations.length) return version
  throw new MootError(
    'UNSUPPORTED',
    `This database has version ${version} of Mootbook's tables, and this Mootbook knows only up to ${migrations.length}. Nothing was read or changed. Upgrade Mootbook.`,
  )
}

/**
 * Sends `begin` and reads the version in one message. Every transaction does so, since another client may
 * migrate at any time. Reading the version also holds a migration off.
 */
export function beginIfCurrent(transaction: Transaction, begin: string, migrations: readonly string[]): void {
  transaction.require<{ version: number }>(`${begin}; ${SELECT_VERSION}`, async (answer) => {
    const rows = await answer.catch((error: unknown) => {
      // There is no such table, or no such schema.
      if (['42P01', '3F000'].includes(errorCode(error))) return []
      throw error
    })
    const version = parseVersion(rows, migrations)
    if (version === migrations.length) return
    const cause = new OutdatedSchema(version)
    throw new MootError('STORAGE', "Mootbook's tables changed during the call. Try again.", { cause })
  })
}

/** Applies what is missing, all or nothing. Of clients that start together, the later ones find nothing to do. */
export async function migrate(transaction: Transaction, migrations: readonly string[]): Promise<void> {
  transaction.send('SELECT pg_advisory_xact_lock($1)', MIGRATION_LOCK)
  const [found] = await transaction.query<{ encoding: string; hasSchema: boolean; hasTable: boolean }>(
    `SELECT current_setting('server_encoding') AS encoding,
      EXISTS (SELECT FROM pg_namespace WHERE nspname = 'mootbook') AS "hasSchema",
      EXISTS (SELECT FROM pg_tables WHERE schemaname = 'mootbook' AND tablename = 'migrations') AS "hasTable"`,
  )
  if (found?.encoding !== 'UTF8')
    throw badConfig(
      `This database's encoding is ${found?.encoding}, which cannot hold all text. Create one with ENCODING 'UTF8'.`,
    )
  // IF NOT EXISTS would demand the right to create even when there is nothing to create.
  if (!found.hasSchema) transaction.send('CREATE SCHEMA mootbook')
  if (!found.hasTable)
    transaction.send(
      'CREATE TABLE mootbook.migrations (version integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())',
    )
  const version = parseVersion(await transaction.query(SELECT_VERSION), migrations)
  if (version < migrations.length) transaction.send('LOCK TABLE mootbook.migrations')
  for (const [at, text] of migrations.slice(version).entries()) {
    transaction.send(text)
    transaction.send('INSERT INTO mootbook.migrations (version) VALUES ($1)', version + at + 1)
  }
}
