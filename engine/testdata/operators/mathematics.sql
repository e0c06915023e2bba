CREATE TABLE one AS SELECT 1 AS id;

SELECT round(1.005D, 2), round(-2.5D), round(-0.2D), round(1250, -2), round(9.99, 0), round(id * 1.5, 3), round(155.5, -1) FROM one;
--> 1.01	-3.0	0.0	1300	10	1.500	160
SELECT bround(2.5D), bround(-3.5D), bround(0.125, 2), bround(1250, -2), bround(0.1251, 2);
--> 2.0	-4.0	0.12	1200	0.13
SELECT floor(-0.1), ceil(-0.1), ceil(99.01), floor('2.7'), ceil(1e30);
--> -1	0	100	2	9223372036854775807
SELECT abs(-7Y), abs(-9007199254740993), abs('-2'), sign(-0.5), sign(0D), pmod(7, -3), pmod(-1.5, 4);
--> 7	9007199254740993	2.0	-1	0.0	-2	2.5
SELECT pmod(100Y, 127Y), pmod(2147483646, 2147483647), pmod(2147483646L, 2147483647);
--> 100	-3	2147483646
SELECT sqrt(-1), ln(0), log(1, 5), asin(2), pow(0, -1), factorial(20), factorial(21);
--> NULL	NULL	NULL	NULL	Infinity	2432902008176640000	NULL
SELECT hex(-1), bin(0), conv('-1', 10, 16), conv('-ff', 16, -10), conv('12z', 10, 2), conv('1', 1, 2), hex(unhex('abc')), unhex('zz');
--> FFFFFFFFFFFFFFFF	0	FFFFFFFFFFFFFFFF	-255	1100	NULL	0ABC	NULL
SELECT shiftleft(1, 31), shiftleft(1, 32), shiftleft(1L, 63), shiftright(-8L, 1), shiftrightunsigned(-1L, 1);
--> -2147483648	1	-9223372036854775808	-4	9223372036854775807
SELECT width_bucket(-1, 0, 10, 5), width_bucket(10, 0, 10, 5), width_bucket(0.3, 0, 1, 10), width_bucket(9D, 10, 0, 5);
--> 0	6	4	1

-- A seed gives Java's sequence. Without one, each call has its own.
SELECT rand(0) FROM (SELECT explode(array(1, 2))) two;
--> 0.730967787376657
--> 0.24053641567148587
SELECT rand() = rand();
--> false
