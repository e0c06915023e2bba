CREATE TABLE t (id int COMMENT 'the key', tags array<string>) COMMENT 'A test';
DESCRIBE t;
--> id	int	the key
--> tags	array<string>
CREATE TABLE t (id int);
--! Table t already exists
CREATE TABLE IF NOT EXISTS t (other string);
SHOW COLUMNS IN t;
--> id
--> tags
SHOW TBLPROPERTIES t ('comment');
--> A test
CREATE TABLE bad (a int, a string);
--! Duplicate column name: a
CREATE TABLE bad (a int) PARTITIONED BY (a string);
--! Duplicate column name: a
CREATE TABLE bad (a int) PARTITIONED BY (m map<string,int>);
--! primitive type
CREATE TABLE bad (a int) CLUSTERED BY (b) INTO 2 BUCKETS;
--! no column b
CREATE TABLE bad (a int) STORED AS parqet;
--! Did you mean PARQUET?
CREATE TABLE bad (a int) ROW FORMAT DELIMITED LINES TERMINATED BY ';';
--! only the newline
CREATE TABLE nowhere.bad (a int);
--! Database nowhere does not exist
CREATE TABLE bad AS SELECT NULL AS nothing;
--! bare NULL

-- INSERT adds, and OVERWRITE may read the table that it replaces.
CREATE TABLE n AS SELECT 1 AS x UNION ALL SELECT 2;
INSERT INTO n VALUES (3);
INSERT OVERWRITE TABLE n SELECT x * 10 FROM n WHERE x > 1;
SELECT x FROM n;
--> 20
--> 30
CREATE TABLE like_n LIKE n;
FROM n INSERT INTO like_n SELECT x WHERE x = 20 INSERT OVERWRITE TABLE n SELECT x + 1;
SELECT x FROM like_n UNION ALL SELECT x FROM n;
--> 20
--> 21
--> 31

-- A temporary table hides a permanent one until it is dropped.
CREATE TEMPORARY TABLE n (word string);
SELECT count(*) FROM n;
--> 0
DROP TABLE n;
SELECT count(*) FROM n;
--> 2
TRUNCATE TABLE n;
SELECT * FROM n;
--> (no rows)
ALTER TABLE n RENAME TO t;
--! already exists
ALTER TABLE n RENAME TO m;
SHOW TABLES LIKE 'm|*_n';
--> like_n
--> m
DROP TABLE n;
SET hive.exec.drop.ignorenonexistent=false;
DROP TABLE n;
--! Table n not found

CREATE TABLE strict (id int NOT NULL, price int CHECK (price > 0), unit string DEFAULT 'kg');
INSERT INTO strict VALUES (1, NULL, 'g');
INSERT INTO strict VALUES (2, 5, 'g'), (NULL, 5, 'g');
--! id IS NOT NULL
INSERT INTO strict VALUES (2, 0, 'g');
--! price > 0
INSERT INTO strict (id) VALUES (3);
INSERT INTO strict VALUES (4, DEFAULT, DEFAULT);
SELECT * FROM strict;
--> 1	NULL	g
--> 3	NULL	kg
--> 4	NULL	kg

-- IF NOT EXISTS is about partitions, and means nothing without them.
INSERT OVERWRITE TABLE like_n IF NOT EXISTS SELECT 5;
SELECT x FROM like_n;
--> 5

CREATE TABLE bad (a int CHECK (missing > 1));
--! missing
CREATE TABLE bad (a int, b int DEFAULT other);
--! other
SHOW TABLES LIKE 'like%';
--> (no rows)
--? wildcard is *
