CREATE TABLE n (t tinyint, i int, b bigint, d decimal(10,2), f float, s string);
INSERT INTO n VALUES (127, 2147483647, 9007199254740993, 12.50, 0.1, '4');

SELECT i + 1 FROM n;
--> -2147483648
--? wrapped around
SELECT t + t, t + 1, b + 2, b * 1024, b % 10, b DIV 3, -b FROM n;
--> -2	128	9007199254740995	-9223372036854774784	3	3002399751580331	-9007199254740993
SELECT f + f, f + 1, f / 1, s + 1, s * d, i + NULL FROM n;
--> 0.2	1.1	0.10000000149011612	5.0	50.0	NULL

-- An integer constant counts its own digits, and a column those of its type
SELECT d / 3, d / t, d / i, d * d, 1 - d, d % 0.3 FROM n;
--> 4.166667	0.098425	0.0000000058208	156.2500	-11.50	0.20
SELECT CAST(99999999999999999999999999999999999999 AS decimal(38,0)) + 1;
--> NULL

SELECT i / 0, i % 0, d / 0, d % 0, f / 0, pmod(i, 0) FROM n;
--> NULL	NULL	NULL	NULL	NULL	NULL
SELECT i DIV 0 FROM n;
--! divide by zero

-- Only floating-point numbers have a negative zero
SELECT CAST((i - i) * -1 AS double), CAST(-(d - d) AS double), -(f - f) FROM n;
--> 0.0	0.0	-0.0

SELECT b & 255, b | 2, b ^ b, ~b, ~t FROM n;
--> 1	9007199254740995	0	-9007199254740994	-128
SELECT d & 1 FROM n;
--! must be an integer
SELECT true + 1;
--! cannot be applied to boolean and int

SELECT DATE '2024-01-31' + INTERVAL '1' MONTH, DATE '2024-01-31' + INTERVAL '1' DAY, INTERVAL '1-2' YEAR TO MONTH - INTERVAL '2' YEAR;
--> 2024-02-29	2024-02-01 00:00:00	-0-10
SELECT TIMESTAMP '2024-03-31 10:00:00.000000001' - INTERVAL '1' MONTH, TIMESTAMP '2024-01-01 00:00:00' - TIMESTAMP '2024-01-02 00:00:00.5';
--> 2024-02-29 10:00:00.000000001	-1 00:00:00.500000000
SELECT DATE '2024-01-31' + 1;
--! date_add
