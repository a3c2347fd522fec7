create table players (
    id text primary key,
    name text not null,
    -- The name without case, width or invisible characters.
    name_key text not null unique,
    -- Null for a guest.
    password_hash text,
    banned_at timestamptz,
    created_at timestamptz not null default now()
);

-- Tokens and codes are kept as their SHA-256, so a copy of the database signs nobody in.
create table sessions (
    token_hash bytea primary key,
    player_id text not null references players,
    created_at timestamptz not null default now()
);
create index sessions_by_player on sessions (player_id, created_at);

create table sign_in_links (
    code_hash bytea primary key,
    player_id text not null references players,
    expires_at timestamptz not null
);
