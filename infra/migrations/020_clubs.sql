create table clubs (
    id text collate "C" primary key,
    name text not null,
    invite text not null,
    created_at timestamptz not null
);

create table club_members (
    club_id text collate "C" not null references clubs on delete cascade,
    player_id text not null references players,
    organiser boolean not null,
    joined_at timestamptz not null,
    -- The order of joining, which a clock that is set back does not upset.
    number bigint generated always as identity,
    primary key (club_id, player_id)
);
create index club_members_by_player on club_members (player_id);

create table seasons (
    id text collate "C" primary key,
    club_id text collate "C" not null references clubs on delete cascade,
    name text not null,
    -- The setup of its tables, their terms, and what each role's win is worth. It never changes.
    format json not null,
    rounds integer not null,
    -- Whoever joins the club before the start is entered too.
    for_everyone boolean not null,
    created_at timestamptz not null,
    starts_at timestamptz not null,
    -- The last round that was planned.
    round integer not null default 0,
    -- No worker looks at it before then: its start, or the next try after a problem.
    due_at timestamptz not null,
    -- The cause, while it cannot go on.
    problem jsonb,
    finished_at timestamptz,
    -- played, too_few or ended.
    ending text
);
create index seasons_by_club on seasons (club_id, created_at);
create index seasons_due on seasons (due_at) where finished_at is null;

create table season_entrants (
    season_id text collate "C" not null references seasons on delete cascade,
    player_id text not null references players,
    -- Why they get no more tables: withdrew, left or banned.
    gone text,
    -- The rounds that they sat out.
    byes integer[] not null default '{}',
    primary key (season_id, player_id)
);
create index season_entrants_by_player on season_entrants (player_id);

-- A round's plan. The match is opened afterwards under this id, so it can only be opened once.
create table season_tables (
    match_id text collate "C" primary key,
    season_id text collate "C" not null references seasons on delete cascade,
    round integer not null,
    number integer not null,
    player_ids text[] not null,
    -- False if the season was ended while it was being played.
    counts boolean not null default true,
    unique (season_id, round, number)
);
