SELECT contry FROM customers;
--! Did you mean country?
SELECT c.contry FROM customers c;
--! c has no column called contry
SELECT * FROM custmers;
--! Did you mean customers?
SELECT uper(name) FROM customers;
--! Did you mean upper?
SELECT id FROM customers, orders;
--! write customers.id or orders.id
SELECT 1 FROM orders JOIN orders;
--! Two sources are called orders
SELECT 1 FROM (SELECT id, id + 1 AS id FROM orders) t;
--! t has two of that name
SELECT url FROM web_logs WHERE tags;
--! must be boolean
SELECT id AS n FROM orders SORT BY id;
--! only the select list's names
SELECT id FROM orders WHERE count(*) > 1;
--! not allowed in WHERE
SELECT sum(count(*)) FROM orders;
--! not allowed in an aggregate
SELECT id FROM orders WHERE rank() OVER (ORDER BY id) = 1;
--! A window function is not allowed in WHERE
SELECT count(DISTINCT *) FROM orders;
--! Name the columns
SELECT rank() FROM orders;
--! needs an OVER clause
SELECT id FROM orders HAVING id > 1;
--! HAVING needs GROUP BY
SELECT DISTINCT status FROM orders GROUP BY status;
--! SELECT DISTINCT and GROUP BY
SELECT DISTINCT status FROM orders ORDER BY id;
--! only by selected columns
SELECT year(ordered) AS y FROM orders GROUP BY y;
--! cannot use the select alias y
SELECT id FROM orders ORDER BY 2;
--! has no column 2
SELECT id FROM orders CLUSTER BY id SORT BY id;
--! both CLUSTER BY and SORT BY
SELECT url, explode(tags) FROM web_logs;
--! Use a LATERAL VIEW
SELECT 1 FROM web_logs WHERE user_id = url;
--! hive.strict.checks.type.safety

CREATE TABLE days (n int) PARTITIONED BY (day string);
SET hive.mapred.mode=strict;
SELECT n FROM days;
--! partitions
SELECT n FROM days WHERE day = 'Monday' ORDER BY n;
--! needs a LIMIT
SELECT 1 FROM orders, customers;
--! join with no equality
SELECT 1 FROM orders o, days d WHERE o.id = d.n AND day = 'Monday';
--> (no rows)
