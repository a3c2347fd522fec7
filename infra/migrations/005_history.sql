-- Projections of finished matches. `shiguan projections rebuild` makes them all again from events.

create table history_matches (
    match_id text collate "C" primary key references matches,
    -- The position: the last event that these rows reflect.
    seq integer not null,
    rated boolean not null,
    started_at timestamptz not null,
    rounds integer not null
);

-- A seat repeats what its match is filtered by, so that a page of history reads one index.
create table history_seats (
    match_id text collate "C" not null references history_matches on delete cascade,
    seat smallint not null,
    -- Null for a bot.
    player_id text,
    name text not null,
    game text not null,
    public boolean not null,
    finished_at timestamptz not null,
    seats smallint not null,
    player_ids text[] not null,
    role text,
    character text,
    result text not null check (result in ('win', 'loss', 'draw', 'aborted')),
    conceded boolean not null,
    damage_dealt integer not null,
    damage_taken integer not null,
    healing integer not null,
    kills integer not null,
    primary key (match_id, seat)
);
create index history_by_player on history_seats (player_id, finished_at, match_id)
    include (seat, game, public, role, character, result, player_ids) where player_id is not null;

-- One row for each seat of a rated match. The figures are null until the fold reaches it.
create table ratings (
    match_id text collate "C" not null,
    player_id text not null,
    game text not null,
    finished_at timestamptz not null,
    result text not null,
    mu double precision,
    sigma double precision,
    rating double precision,
    change double precision,
    played integer,
    wins integer,
    primary key (match_id, player_id)
) with (fillfactor = 70);
create index ratings_in_order on ratings (game, finished_at, match_id);
create index ratings_by_player on ratings (game, player_id, finished_at, match_id);

-- The first place from which a game's ratings are out of date, while there is one.
create table ratings_due (
    game text primary key,
    finished_at timestamptz not null,
    match_id text collate "C" not null
);

-- Finished matches that have no rows yet. A match enters in the transaction that finishes it,
-- so no late commit can be missed.
create table projection_backlog (
    match_id text collate "C" primary key,
    since timestamptz not null default now(),
    due_at timestamptz not null default now(),
    -- Why the last attempt failed.
    problem text
);
create index projection_backlog_due on projection_backlog (due_at);

create function enter_projection_backlog() returns trigger language plpgsql as $$
begin
    insert into projection_backlog (match_id) values (new.id) on conflict do nothing;
    return null;
end $$;

create trigger match_finished after insert or update of status on matches
    for each row when (new.status = 'finished') execute function enter_projection_backlog();
