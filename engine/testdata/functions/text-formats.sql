SELECT printf('%5d|%-5s|%05.1f|%,d|%(d|%#x|%S|%b|%c|%%', 42, 'ab', 2.25, 1234567L, -5, -1Y, 'up', NULL, 65);
-->    42|ab   |002.3|1,234,567|(5)|0xff|UP|false|A|%
SELECT printf('%2$s %1$s %<s', 'a', 1.50), printf('%.2f %.2e %g', 1.005D, 12345.678D, 0.0001D), printf('%d', NULL);
--> 1.5 a a	1.01 1.23e+04 0.000100000	null
SELECT printf('%d', 1.5);
--! cannot print a value of type decimal(2,1) with %d
SELECT printf('%s %s', 'a');
--! no argument for %s
SELECT printf('100%');
--! write %%

-- Halves go to the even digit, but a double is rarely an exact half.
SELECT format_number(1234.5, 0), format_number(2.675, 2), format_number(2.675D, 2), format_number(-0.001, 2), format_number(999.999, 2);
--> 1,234	2.68	2.67	-0.00	1,000.00
SELECT format_number(9223372036854775807L, 1), format_number(0.5, '#.00'), format_number(-12, '$#,##0.00;($#,##0.00)'), format_number(12345, '0.00E0');
--> 9,223,372,036,854,775,807.0	.50	($12.00)	1.23E4
SELECT format_number(1, -1);
--! at least 0
