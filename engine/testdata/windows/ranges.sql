CREATE TABLE t (id int, k int);
INSERT INTO t VALUES (1, 1), (2, 2), (3, 3), (4, 5), (5, 6), (6, NULL);

SELECT id, collect_list(id) OVER (ORDER BY k RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING) FROM t;
--> 6	[6]
--> 1	[1,2]
--> 2	[1,2,3]
--> 3	[2,3]
--> 4	[4,5]
--> 5	[4,5]

-- The near edge of a frame that lies to one side is exclusive in Hive.
SELECT id, collect_list(id) OVER (ORDER BY k RANGE BETWEEN 1 FOLLOWING AND 3 FOLLOWING), collect_list(id) OVER (ORDER BY k DESC RANGE BETWEEN 3 PRECEDING AND 1 PRECEDING) FROM t;
--> 6	[]	[6]
--> 1	[3]	[3]
--> 2	[4]	[4]
--> 3	[4,5]	[5,4]
--> 4	[]	[]
--> 5	[]	[]
--? starts at 1 FOLLOWING leaves out the rows at exactly that distance

-- A distance counts days between dates and seconds between timestamps, and is exact for every size of number.
SELECT id,
  count(*) OVER (ORDER BY date_add(DATE '2024-02-28', k) RANGE 1 PRECEDING),
  count(*) OVER (ORDER BY CAST(k * 1000 AS timestamp) RANGE 1 PRECEDING),
  count(*) OVER (ORDER BY k + 9007199254740993 RANGE 1 PRECEDING),
  count(*) OVER (ORDER BY k * 0.5 RANGE 1 PRECEDING),
  count(*) OVER (ORDER BY CAST(k AS string) RANGE 1 PRECEDING)
FROM t;
--> 6	1	1	1	1	1
--> 1	1	1	1	1	1
--> 2	2	2	2	2	1
--> 3	2	2	2	3	1
--> 4	1	1	1	2	1
--> 5	2	2	2	2	1
