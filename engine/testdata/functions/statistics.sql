CREATE TABLE points (g string, y int, x int);
INSERT INTO points VALUES ('line', 3, 1), ('line', 5, 2), ('flat', 4, 1), ('one', 1, 1), ('none', NULL, 1), ('upright', 1, 2);
INSERT INTO points VALUES ('line', 7, 3), ('line', 9, NULL), ('flat', 4, 3), ('upright', 3, 2);

SELECT g, var_pop(y), round(var_samp(y), 6), round(stddev(y), 6), round(stddev_samp(y), 6) FROM points GROUP BY g;
--> line	5.0	6.666667	2.236068	2.581989
--> flat	0.0	0.0	0.0	0.0
--> one	0.0	NULL	0.0	NULL
--> none	NULL	NULL	NULL	NULL
--> upright	1.0	2.0	1.0	1.414214
-- A large mean costs no digits.
SELECT round(variance(y + 1e9), 4) FROM points WHERE g = 'line';
--> 5.0
SELECT variance(DISTINCT x) FROM points WHERE x < 3;
--> 0.25
SELECT variance(true);
--! a number or a string

SELECT g, regr_count(y, x), covar_samp(y, x), round(corr(y, x), 9), regr_slope(y, x), regr_intercept(y, x), regr_r2(y, x), regr_sxx(y, x), regr_avgy(y, x) FROM points GROUP BY g;
--> line	3	2.0	1.0	2.0	1.0	1.0	2.0	5.0
--> flat	2	0.0	NULL	0.0	4.0	1.0	2.0	4.0
--> one	1	NULL	NULL	NULL	NULL	NULL	0.0	1.0
--> none	0	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> upright	2	0.0	NULL	NULL	NULL	NULL	0.0	2.0
SELECT regr_avgx(y, CAST(x AS decimal(5,1))) FROM points WHERE g = 'line';
--> 2.00000

SELECT g, sort_array(collect_list(y)), sort_array(collect_set(y)), size(collect_set(struct(y))) FROM points WHERE g IN ('flat', 'none') GROUP BY g;
--> flat	[4,4]	[4]	1
--> none	[]	[]	1

SELECT percentile(y, 0.5), percentile(y, array(0, 0.25, 1)), percentile_approx(y, 0.5), percentile_approx(y, array(0.125, 0.625)) FROM points WHERE g = 'line';
--> 6.0	[3.0,4.5,9.0]	5.0	[3.0,6.0]
SELECT percentile(y, 0.5), percentile_approx(y, 0.5), histogram_numeric(y, 2) FROM points WHERE g = 'none';
--> NULL	NULL	NULL
SELECT percentile(y / 2, 0.5) FROM points;
--! percentile_approx takes other numbers
SELECT percentile(y, 50) FROM points;
--! from 0 to 1
SELECT percentile_approx(y, 1) FROM points;
--! above 0 and below 1
SELECT histogram_numeric(y, 1) FROM points;
--! at least 2
-- Far more values than bins: the estimate stays within a thousandth of the range.
SELECT abs(percentile_approx(i, 0.9, 1000) - 45000) < 50 FROM (SELECT posexplode(split(space(50000), ' ')) AS (i, s)) t;
--> true

SELECT ngrams(array('a', 'b', 'c', 'a', 'b', 'd'), 2, 3), context_ngrams(array('a', 'b', 'c', 'a', 'd'), array('a', NULL), 1) FROM points;
--> [{"ngram":["a","b"],"estfrequency":20.0},{"ngram":["b","d"],"estfrequency":10.0},{"ngram":["c","a"],"estfrequency":10.0}]	[{"ngram":["d"],"estfrequency":10.0}]
SELECT context_ngrams(array('a'), array('a'), 1);
--! needs a NULL

-- With skewed data the partial results are merged twice.
SET hive.groupby.skewindata=true;
SELECT g, var_pop(y), covar_samp(y, x), regr_avgx(y, x), percentile(y, 0.5), percentile_approx(y, 0.5), size(collect_list(y)) FROM points WHERE g = 'line' GROUP BY g;
--> line	5.0	2.0	2.0	6.0	5.0	4
