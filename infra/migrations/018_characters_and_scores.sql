-- A seat may play several characters, and for a stake. No match before this did either.
drop index history_by_player;
alter table history_seats add characters text[], add score integer not null default 0;
update history_seats set characters = array_remove(array[character], null);
alter table history_seats alter characters set not null;
create index history_by_player on history_seats (player_id, finished_at, match_id)
    include (seat, game, public, role, characters, result, player_ids) where player_id is not null;
