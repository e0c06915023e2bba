CREATE TABLE a (k int, v string);
INSERT INTO a VALUES (1, 'a1'), (2, 'a2'), (2, 'a3'), (NULL, 'a4'), (4, NULL);
CREATE TABLE b (k int, w string);
INSERT INTO b VALUES (2, 'b1'), (3, 'b2'), (NULL, 'b3'), (4, 'b4');

CREATE TABLE parts (n bigint, s string) PARTITIONED BY (p string, q int);
INSERT INTO parts PARTITION (q = 1, p = 'x') (s, n) VALUES (7, '8'), (DEFAULT, -1);
INSERT INTO parts PARTITION (p = 'y', q) SELECT k, w, k FROM b WHERE k = 3;
INSERT INTO parts PARTITION (p = 'z', q = 1) (n) VALUES (floor(rand())), (5);
SELECT * FROM parts;
--> 8	7	x	1
--> -1	NULL	x	1
--> 3	b2	y	3
--> 0	NULL	z	1
--> 5	NULL	z	1
INSERT INTO parts PARTITION (p, q) SELECT k, w, w, k FROM b;
--! hive.exec.dynamic.partition.mode
INSERT INTO parts PARTITION (p, q = 1) SELECT k, w, w FROM b;
--! cannot come before
INSERT INTO a VALUES (1);
--! needs 2 columns
INSERT INTO a SELECT array(1), 'x';
--! cannot take array<int>

CREATE TABLE buckets (k int, v string) CLUSTERED BY (k) SORTED BY (v DESC) INTO 4 BUCKETS;
FROM a
INSERT OVERWRITE TABLE buckets SELECT * WHERE k = 2
INSERT OVERWRITE TABLE b SELECT count(*), max(v);
SELECT * FROM buckets UNION ALL SELECT * FROM b;
--> 2	a2
--> 2	a3
--> 5	a4
FROM a INSERT OVERWRITE TABLE b SELECT * INSERT OVERWRITE TABLE b SELECT *;
--! twice
