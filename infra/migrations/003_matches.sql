-- A match's fixed facts, and its head: a summary of its log that each append moves with it.
create table matches (
    id text collate "C" primary key,
    game text not null,
    -- Canonical JSON. Unlike jsonb, json keeps the very bytes that were digested.
    header json not null,
    seed bytea not null,
    creator text not null references players,
    public boolean not null,
    created_at timestamptz not null,
    rematch_of text collate "C" references matches,
    -- How many rematches of that match its opener had seen. Of two who saw the same, one wins.
    rematch_number integer,

    -- open, playing, finished or cancelled. A check would be compiled anew by every append.
    status text not null,
    -- The last event, and so the optimistic lock.
    seq integer not null,
    -- The members and the clock, for lists of tables.
    roster json not null,
    -- The open prompts that wait for a person. They include secret ones.
    waiting json not null,
    -- When the sweep should step in for a bot's lost job, and for a deadline or an expiry.
    bot_due_at timestamptz,
    due_at timestamptz,
    finished_at timestamptz
) with (fillfactor = 80);
create index matches_bot_due on matches (bot_due_at) where bot_due_at is not null;
create index matches_due on matches (due_at) where due_at is not null;
create index matches_open on matches (created_at) where status = 'open' and public;
create unique index matches_rematches on matches (rematch_of, rematch_number)
    where rematch_of is not null;

-- No foreign key: the statement that appends also moves the head, and a check would cost each row.
create table events (
    -- Milliseconds since 1970.
    at bigint not null,
    seq integer not null,
    match_id text collate "C" not null,
    digest bytea not null,
    body json not null,
    primary key (match_id, seq)
);

create function refuse_change() returns trigger language plpgsql as $$
begin
    raise exception '% on % is refused: the record of a match never changes', tg_op, tg_table_name
        using errcode = 'restrict_violation';
end $$;

create trigger events_are_final before update or delete or truncate on events
    for each statement execute function refuse_change();
create trigger headers_are_final before update of id, header, seed or delete or truncate on matches
    for each statement execute function refuse_change();

-- Who is in which unfinished match. A match of bots alone counts as its creator's.
create table match_players (
    player_id text not null,
    match_id text collate "C" not null,
    primary key (match_id, player_id)
);
create index match_players_by_player on match_players (player_id);

create function list_match_players() returns trigger language plpgsql as $$
begin
    delete from match_players where match_id = new.id;
    if new.status in ('open', 'playing') then
        insert into match_players (player_id, match_id)
        select member ->> 'player', new.id
        from json_array_elements(new.roster -> 'members') as member
        where member ->> 'player' is not null and member ->> 'conceded' is null;
        if not exists (
            select from json_array_elements(new.roster -> 'members') as member
            where member ->> 'player' is not null
        ) then
            insert into match_players (player_id, match_id) values (new.creator, new.id);
        end if;
    end if;
    return null;
end $$;

create trigger match_created after insert on matches
    for each row execute function list_match_players();
create trigger roster_changed after update of status, roster on matches
    for each row when (old.status <> new.status or old.roster::text <> new.roster::text)
    execute function list_match_players();

-- When an API process last reached the database. Clocks run only up to that moment.
create table heartbeat (
    only_row boolean primary key default true check (only_row),
    -- By the service's clock.
    at bigint,
    -- By the database's clock, which all processes share. Gaps are measured on this one.
    beat_at timestamptz
);
insert into heartbeat default values;

create table outages (
    started bigint not null,
    ended bigint primary key
);
