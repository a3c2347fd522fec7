alter table players
    add column admin boolean not null default false,
    -- A deleted account keeps its row, since logs hold its id. It has no name key, and no password.
    add column deleted_at timestamptz,
    -- Until its seats have passed to bots and all else of it is gone.
    add column erasing boolean not null default false,
    alter column name_key drop not null;
create index players_erasing on players (deleted_at) where erasing;
create index players_by_age on players (created_at, id);

create table reports (
    id text collate "C" primary key,
    reporter text references players on delete set null,
    player_id text references players on delete cascade,
    match_id text collate "C",
    message_id bigint,
    -- A copy, which outlasts the message.
    message text,
    reason text not null,
    created_at timestamptz not null,
    resolved_at timestamptz,
    unique (reporter, match_id, message_id)
);
create index reports_in_order on reports ((resolved_at is null), created_at, id);
create index reports_by_player on reports (player_id);

-- It holds ids and no names or words, so a deleted account leaves nothing readable here.
create table admin_acts (
    id bigint generated always as identity primary key,
    at timestamptz not null,
    -- Null for the command line.
    admin_id text,
    act text not null,
    player_id text,
    match_id text collate "C"
);

create function refuse_change_of_acts() returns trigger language plpgsql as $$
begin
    raise exception '% on admin_acts is refused: the log only grows', tg_op
        using errcode = 'restrict_violation';
end $$;

create trigger admin_acts_are_final before update or delete or truncate on admin_acts
    for each statement execute function refuse_change_of_acts();

-- When any worker last reached the database.
create table worker_beat (
    only_row boolean primary key default true check (only_row),
    at timestamptz
);
insert into worker_beat default values;
