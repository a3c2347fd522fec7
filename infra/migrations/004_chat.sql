-- Apart from the event log, so that a message can be deleted.
create table chat_messages (
    match_id text not null,
    id bigint generated always as identity,
    player_id text not null references players,
    text text not null,
    sent_at timestamptz not null,
    primary key (match_id, id)
);
create index chat_by_player on chat_messages (player_id);
