-- `history_seats` has a seat's first holder. Each further person who took it over has a row here,
-- with their own result. It has no foreign key, so that the older tables can still be truncated.
create table history_substitutes (
    like history_seats including defaults including constraints,
    -- 1 for the first substitute of this seat.
    place smallint not null,
    primary key (match_id, seat, place)
);
create index history_by_substitute on history_substitutes (player_id, finished_at, match_id)
    include (seat, game, public, role, characters, result, player_ids);

-- Everyone who held a seat. A player has at most one row for a match.
create view history_holders as
select *, 0::smallint place from history_seats
union all
select * from history_substitutes;
