-- The key of a quick phrase or of something thrown, and the seat that it was thrown at.
alter table chat_messages add gesture text, add target smallint;
