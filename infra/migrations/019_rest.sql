alter table players
    -- An IANA name.
    add timezone text,
    -- Minutes after midnight there.
    add quiet_from smallint,
    add quiet_to smallint,
    -- When a worker is to make sure that the player's tables have heard of the latest change.
    add rest_due_at timestamptz;
create index players_rest_due on players (rest_due_at) where rest_due_at is not null;

create table vacations (
    player_id text not null references players on delete cascade,
    id bigint generated always as identity,
    began timestamptz not null,
    until timestamptz not null,
    primary key (player_id, id)
);

-- A substitute sits down after the start.
drop trigger member_seated on matches;
create trigger member_seated after update of roster on matches
    for each row when (old.roster::text <> new.roster::text) execute function mark_seated();
