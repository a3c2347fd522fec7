-- 0 for the whole table; else the lower seat of the pair of partners who alone may read it.
alter table chat_messages add pair smallint not null default 0;
