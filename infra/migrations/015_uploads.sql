-- Who sent which replay. `imports.uploader` is only the first, whose allowance it counts against.
create table uploads (
    player_id text not null references players,
    import_id text collate "C" not null references imports on delete cascade,
    uploaded_at timestamptz not null default now(),
    primary key (player_id, import_id)
);

insert into uploads select uploader, id, imported_at from imports where uploader is not null;
