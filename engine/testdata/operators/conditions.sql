CREATE TABLE v (id int, i int, s string);
INSERT INTO v VALUES (1, 0, 'a'), (2, 4, NULL), (3, NULL, 'c');

SELECT id, CASE WHEN i = 0 THEN s WHEN i > 0 THEN 'some' END, CASE i WHEN 4 THEN 1.5 WHEN NULL THEN 2 ELSE id END FROM v;
--> 1	a	1.0
--> 2	some	1.5
--> 3	NULL	3.0
SELECT id, coalesce(s, i), nvl(i, -1), nullif(i, 0), if(i > 0, NULL, id), greatest(id, i), least(id, 2.5) FROM v;
--> 1	a	0	NULL	1	1	1.0
--> 2	4	4	4	NULL	4	2.0
--> 3	c	-1	NULL	3	NULL	2.5

-- What is not chosen is not computed
SELECT if(i = 0, 0, 8 DIV i), i = 0 OR 8 DIV i = 2, coalesce(id, 1 DIV i) FROM v WHERE id = 1;
--> 0	true	1

SELECT if(id = 1, true, 1) FROM v;
--! need a common type
SELECT assert_true(i > 0) FROM v;
--! assertion failed

SELECT array(1, 2)[2], array(1, 2)[-1], map(1L, 'a')[1], array(named_struct('x', 1), named_struct('x', 2)).X;
--> NULL	NULL	a	[1,2]
SELECT named_struct('width', 1).widht;
--! Did you mean width?
