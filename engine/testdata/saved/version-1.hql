-- The script whose session version-1.glasshive holds. That file must never be made again: it stands for users' work.
DROP TABLE web_logs;
TRUNCATE TABLE products;
CREATE DATABASE shop COMMENT 'for the test';
USE shop;
CREATE TABLE kinds AS
SELECT true b, 9223372036854775807L l, 12345678901234567890.12BD m, -0.5D f, '蜂巢' s, DATE '2024-02-29' d,
  TIMESTAMP '2024-01-01 00:00:00.123456789' t, array(1, NULL) a, map('k', named_struct('x', 'y')) n;
INSERT INTO kinds (b) VALUES (NULL);
CREATE TABLE days (n int NOT NULL) PARTITIONED BY (day date, id bigint) CLUSTERED BY (n) INTO 2 BUCKETS
TBLPROPERTIES ('constructor' = 'kept');
INSERT INTO days PARTITION (day = '2024-01-01', id = 9007199254740993) VALUES (1);
INSERT INTO days PARTITION (day = '2024-01-02', id = 5) VALUES (2);
CREATE VIEW big_days AS SELECT n FROM days WHERE day > '2024-01-01';
CREATE TABLE repeated AS
SELECT if(pos % 2 = 0, 'even', 'odd') status FROM (SELECT posexplode(split(space(99), ' '))) numbers;
CREATE TEMPORARY TABLE scratch AS SELECT 7 n;
CREATE TABLE pets (id int, kind string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH 'pets.txt' INTO TABLE pets;
CREATE TABLE narrowed AS SELECT 'honeycomb' s;
ALTER TABLE narrowed CHANGE s s varchar(5);
CREATE EXTERNAL TABLE outside (n int) LOCATION '/kept';
INSERT INTO outside VALUES (3);
DROP TABLE outside;
ADD FILE twice.ts;
CREATE FUNCTION twice AS 'twice.twice';
CREATE TEMPORARY MACRO plus_one(n int) n + 1;
SET hivevar:who=bees;
SET hive.execution.engine=mr;
