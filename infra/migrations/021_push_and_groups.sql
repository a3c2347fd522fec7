-- What the VAPID key is derived from. Browsers' subscriptions are bound to that key, so it is made
-- here, like the signing key: all processes agree on it, and every backup holds it.
create table push_key (
    only_row boolean primary key default true check (only_row),
    secret bytea not null default sha256(
        uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())
    ) check (length(secret) = 32)
);
insert into push_key default values;

alter table notice_channels
    -- A browser's push subscription: `url` is its endpoint and `secret` its auth secret. It ends
    -- with the session that made it.
    add browser_key text,
    add session_hash bytea references sessions on delete cascade,
    -- A group chat's channel belongs to a table or a club, and to no player.
    alter player_id drop not null,
    add match_id text collate "C" unique references matches,
    add club_id text collate "C" unique references clubs on delete cascade,
    add constraint notice_channels_one_owner check (num_nonnulls(player_id, match_id, club_id) = 1),
    -- A group's zone, or a browser's for a player who has set none.
    add timezone text;
create index notice_channels_by_session on notice_channels (session_hash)
    where session_hash is not null;
create index notice_channels_by_browser on notice_channels (browser_key)
    where browser_key is not null;

-- The players whose rest holds a row back. It falls due at once if one of them changes their rest.
alter table outbox add resting text[];
create index outbox_by_resting on outbox using gin (resting) where resting is not null;
-- A group's rows that are about whom a table waits for. Only the newest of them counts.
create index outbox_group_looks on outbox (match_id, channel_id) where kind = 'look';

-- The last call of each kind that a group was sent for each seat.
create table group_calls (
    channel_id text not null references notice_channels on delete cascade,
    match_id text collate "C" not null,
    seat integer not null,
    -- waiting, reminder or nudge.
    kind text not null,
    occasion text not null,
    at timestamptz not null,
    primary key (channel_id, match_id, seat, kind)
);

-- The last wait for which each seat was nudged.
create table nudges (
    match_id text collate "C" not null,
    seat integer not null,
    wait text not null,
    -- The match's last event then, so that a process that is behind cannot bring back an old wait.
    seq integer not null,
    primary key (match_id, seat)
);
