-- Text to numbers
SELECT CAST(' 12 ' AS int), CAST('12.7' AS int), CAST('1e3' AS int), CAST('' AS int), CAST('128' AS tinyint);
--> 12	12	NULL	NULL	NULL
SELECT CAST('9007199254740993' AS bigint), CAST('1e3' AS double), CAST('1.005' AS decimal(4,2)), CAST('100' AS decimal(4,2));
--> 9007199254740993	1000.0	1.01	NULL

-- An integer wraps, a double saturates, and a decimal becomes NULL
SELECT CAST(300 AS tinyint), CAST(1e10 AS int), CAST(1e10 AS tinyint), CAST(10000000000.5 AS int), CAST(-1e30 AS bigint);
--> 44	2147483647	-1	NULL	-9223372036854775808
SELECT CAST(CAST('NaN' AS double) AS int), CAST(-0.5D AS int), CAST(CAST(0.1 AS float) AS double), CAST(CAST(0.1 AS float) AS decimal(12,10)) = 0.1;
--> 0	0	0.10000000149011612	true

-- Booleans
SELECT CAST('No' AS boolean), CAST('nope' AS boolean), CAST(0.00 AS boolean), CAST(true AS string), CAST(true AS double);
--> false	true	false	TRUE	1.0

-- Times
SELECT CAST('2019-02-30' AS date), CAST('2019-2-3 4:5:6.70' AS timestamp), CAST('soon' AS date);
--> 2019-03-02	2019-02-03 04:05:06.7	NULL
SELECT CAST(1 AS timestamp), CAST(1.5 AS timestamp), CAST(-0.25D AS timestamp);
--> 1970-01-01 00:00:00.001	1970-01-01 00:00:01.5	1969-12-31 23:59:59.75
SELECT CAST(t AS bigint), CAST(t AS double), CAST(t AS date) FROM (SELECT TIMESTAMP '1969-12-31 23:59:58.5' AS t) one;
--> -2	-1.5	1969-12-31
SELECT CAST(TIMESTAMP '2020-01-01 00:00:00' AS smallint), CAST('2020-01-01 10:30' AS timestamp), CAST('2020-01-01-04:30' AS timestamp);
--> NULL	2020-01-01 00:00:00	2020-01-01 00:00:00
SELECT CAST(DATE '9999-12-31' AS timestamp), CAST(DATE '2020-01-01' AS boolean);
--> 9999-12-31 00:00:00	NULL

-- Text types count code points, and char ignores its padding
SELECT CAST('🐝🐝🐝' AS varchar(2)), CAST('a' AS char(3)), CAST(CAST(1.5 AS decimal(5,3)) AS string);
--> 🐝🐝	a  	1.5
SELECT CAST('a ' AS char(3)) = CAST('a' AS char(5)), CAST('a ' AS varchar(3)) = CAST('a' AS varchar(5));
--> true	false
SELECT hex(CAST('é' AS binary)), CAST(CAST('é' AS binary) AS string);
--> C3A9	é

SELECT CAST(1 AS date);
--! Cannot cast int to date
SELECT CAST(array(1) AS string);
--! Cannot cast array<int> to string
