create table kept_orders (
    player_id text not null references players on delete cascade,
    family text not null,
    orders jsonb not null,
    primary key (player_id, family)
);
