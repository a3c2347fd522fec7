-- Verified replays from elsewhere. They lie apart from `matches`, so no projection ever sees one.
create table imports (
    -- The final digest, never the id that the file claims.
    id text collate "C" primary key,
    -- The replay file in its clean form, gzipped.
    replay bytea not null,
    -- Null if it came from the command line.
    uploader text references players,
    imported_at timestamptz not null default now()
);
create index imports_by_uploader on imports (uploader) where uploader is not null;
