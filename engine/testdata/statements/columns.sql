CREATE TABLE t (id int, word varchar(10));
INSERT INTO t VALUES (1, 'honeycomb');

-- Files are never rewritten, so narrowing a column loses nothing.
ALTER TABLE t CHANGE word word varchar(5);
SELECT * FROM t;
--> 1	honey
ALTER TABLE t CHANGE word text string;
SELECT text FROM t;
--> honeycomb
ALTER TABLE t CHANGE id id decimal(4,2);
ALTER TABLE t ADD COLUMNS (flag boolean);
INSERT INTO t VALUES (2.5, '7', true);
SELECT * FROM t;
--> 1.00	honeycomb	NULL
--> 2.50	7	true
ALTER TABLE t CHANGE text text int;
--! incompatible
SET hive.metastore.disallow.incompatible.col.type.changes=false;
ALTER TABLE t CHANGE text text int;
SELECT text FROM t;
--> NULL
--> 7

-- Moving a column moves its name, not its data.
ALTER TABLE t REPLACE COLUMNS (a string, b string);
ALTER TABLE t CHANGE b b string FIRST;
--? keep their order
SELECT a FROM t;
--> honeycomb
--> 7
ALTER TABLE t CHANGE a b string;
--! Duplicate column name: b
ALTER TABLE t CHANGE c d string;
--! no column c
ALTER TABLE t ADD COLUMNS (c int) CASCADE;
--! no partitions

CREATE TABLE nested (s struct<a:int>);
INSERT INTO nested SELECT named_struct('a', 1);
ALTER TABLE nested CHANGE s s struct<a:double,b:string>;
SELECT * FROM nested;
--> {"a":1.0,"b":null}
DESCRIBE nested s;
--> a	double	from deserializer
--> b	string	from deserializer
