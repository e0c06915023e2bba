CREATE TABLE p (x int) PARTITIONED BY (ds string, hr int);
INSERT INTO p PARTITION (ds='a/b', hr=9) VALUES (1);
SET hive.exec.dynamic.partition.mode=nonstrict;
INSERT INTO p PARTITION (ds, hr) VALUES (2, 'c', 10), (3, 'c', 9), (4, NULL, NULL);
SHOW PARTITIONS p;
--> ds=__HIVE_DEFAULT_PARTITION__/hr=__HIVE_DEFAULT_PARTITION__
--> ds=a%2Fb/hr=9
--> ds=c/hr=10
--> ds=c/hr=9
SELECT * FROM p WHERE x = 4;
--> 4	__HIVE_DEFAULT_PARTITION__	NULL
SHOW PARTITIONS p PARTITION (hr=9);
--> ds=a%2Fb/hr=9
--> ds=c/hr=9

-- A dynamic OVERWRITE replaces only the partitions that get rows; a static one empties its own.
INSERT OVERWRITE TABLE p PARTITION (ds='c', hr) SELECT 20, 10;
INSERT OVERWRITE TABLE p PARTITION (ds='a/b', hr=9) SELECT x FROM p WHERE x < 0;
INSERT OVERWRITE TABLE p PARTITION (ds='c', hr=9) IF NOT EXISTS SELECT 99;
SELECT x FROM p;
--> 20
--> 3
--> 4

ALTER TABLE p ADD PARTITION (ds='c', hr=9);
--! already exists
ALTER TABLE p ADD PARTITION (ds='c');
--! needs a value for hr
ALTER TABLE p ADD PARTITION (ds='c', hr='noon');
--! cannot be converted to int
ALTER TABLE p PARTITION (ds='c', hr=10) RENAME TO PARTITION (ds='d', hr=11);
ALTER TABLE p DROP PARTITION (hr < 10), PARTITION (ds = '__HIVE_DEFAULT_PARTITION__');
SELECT * FROM p;
--> 20	d	11
TRUNCATE TABLE p PARTITION (ds='e');
--! Partition not found
CREATE TABLE q LIKE p;
ALTER TABLE q EXCHANGE PARTITION (ds='d') WITH TABLE p;
SELECT 'p', x FROM p UNION ALL SELECT 'q', x FROM q;
--> q	20
DESCRIBE q;
--> x	int
--> ds	string
--> hr	int
--> 	NULL	NULL
--> # Partition Information	NULL	NULL
--> # col_name	data_type	comment
--> ds	string
--> hr	int
SET hive.exec.max.dynamic.partitions=1;
INSERT INTO q PARTITION (ds, hr) VALUES (1, 'a', 1), (2, 'b', 2);
--! hive.exec.max.dynamic.partitions

-- A dynamic partition column that the column list leaves out is NULL.
INSERT INTO q PARTITION (ds, hr) (x, ds) VALUES (5, 'e');
SHOW PARTITIONS q PARTITION (ds='e');
--> ds=e/hr=__HIVE_DEFAULT_PARTITION__
