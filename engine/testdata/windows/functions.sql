CREATE TABLE t (id int, k int);
INSERT INTO t VALUES (1, 1), (2, 2), (3, 2), (4, NULL), (5, 7);

SELECT id, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w FROM t WINDOW w AS (ORDER BY k DESC);
--> 5	1	1	0.0	0.2
--> 2	2	2	0.25	0.6
--> 3	2	2	0.25	0.6
--> 1	4	3	0.75	0.8
--> 4	5	4	1.0	1.0
SELECT id, ntile(3) OVER w, ntile(9) OVER w, lag(k, 1, -id) OVER w, lead(k, 0) OVER w, lead(array(k), 3) OVER w FROM t WINDOW w AS (ORDER BY id);
--> 1	1	1	-1	1	[null]
--> 2	1	2	1	2	[7]
--> 3	2	3	2	2	NULL
--> 4	2	4	2	NULL	NULL
--> 5	3	5	NULL	7	NULL
SELECT ntile(0) OVER (ORDER BY id) FROM t;
--! at least 1
SELECT lag(k, id) OVER (ORDER BY id) FROM t;
--! must be a constant
SELECT rank(k) OVER (ORDER BY id) FROM t;
--! takes 0 arguments

SELECT id, last_value(k, true) OVER w, collect_set(k) OVER w, collect_list(DISTINCT k) OVER w, count(DISTINCT k) OVER w, percentile(k, 0.5) OVER w FROM t WINDOW w AS (ORDER BY id);
--> 1	1	[1]	[1]	1	1.0
--> 2	2	[1,2]	[1,2]	2	1.5
--> 3	2	[1,2]	[1,2]	2	2.0
--> 4	2	[1,2]	[1,2]	2	2.0
--> 5	7	[1,2,7]	[1,2,7]	3	2.0

-- A huge value leaves no trace once it is out of the frame.
SELECT id, sum(if(id = 1, 1e20, 0.5D)) OVER (ORDER BY id ROWS 1 PRECEDING) FROM t WHERE id < 4;
--> 1	1.0E20
--> 2	1.0E20
--> 3	1.0

SELECT id, path FROM matchpath(ON t ORDER BY id arg1('LOW+.GAP'), arg2('LOW'), arg3(k < 5), arg4('GAP'), arg5(k IS NULL), arg6('id, tpath.id AS path'));
--> 1	[1,2,3,4]
--> 2	[2,3,4]
--> 3	[3,4]
SELECT id, n FROM matchpath(ON t PARTITION BY k ORDER BY id arg1('A.A*'), arg2('A'), arg3(id > 1), arg4('id, size(tpath) AS n'));
--> 2	2
--> 3	1
--> 4	1
--> 5	1
SELECT count(*) FROM noop(ON t PARTITION BY k ORDER BY id);
--> 5

-- Running lists grow with the square of the rows.
SET glasshive.memory.budget=50000000;
SELECT max(size(seen)) FROM (SELECT collect_list(i) OVER (ORDER BY i) AS seen FROM (SELECT posexplode(split(space(20000), ' ')) AS (i, s)) numbers) lists;
--! over the memory budget
