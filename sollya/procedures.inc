/* What every file of recipes may call. Each procedure prints one Rust item. A format is `single` or
   `double`. */

free_variable = x;
prec = 200!;
points = 301!;
verbosity = 1!;
roundingwarnings = off!;


procedure rounded(value, format) {
    return round(value, format, RN);
};

procedure quoted(values) {
    var text, value;
    display = hexadecimal!;
    text = "";
    for value in values do text = text @ "\"" @ value @ "\", ";
    display = decimal!;
    return text;
};

/* A number to four digits, for comments. */
procedure brief(value) {
    var scale;
    if value == 0 then scale = 1 else scale = 10^(3 - floor(log10(abs(value))));
    return bashevaluate("printf %.4g " @ nearestint(value * scale) @ "e" @
        nearestint(-log10(scale)));
};

/* Four to a line. */
procedure print_numbers(indent, values) {
    var line;
    while length(values) > 0 do {
        line = [||];
        while length(values) > 0 && length(line) < 4 do {
            line = line :. head(values);
            values = tail(values);
        };
        line = quoted(line);
        print(indent @ line);
    };
};

/* Any list of numbers, as a `Polynomial`. `doc` is a list of lines. */
procedure numbers(name, doc, values) {
    var line;
    print("");
    for line in doc do print("///", line);
    print("#[rustfmt::skip]");
    print("pub const " @ name @ ": Polynomial = &[");
    print_numbers("    ", values);
    print("];");
};

/* A real number as a `Constant`: three floats and three doubles. */
procedure real_constant(name, doc, value) {
    var format, words, rest, i, text;
    text = [||];
    for format in [|single, double|] do {
        words = [||];
        rest = value;
        for i from 0 to 2 do { words = words :. rounded(rest, format); rest = rest - words[i]; };
        text = text :. quoted(words);
    };
    print("");
    print("///", doc);
    print("pub const " @ name @ ": Constant = Constant { float: [" @ text[0] @ "], double: [" @
        text[1] @ "] };");
};

/* A number that a recipe and the formula both use, such as the end of an interval, as an `f64`.
   Gives the number back. */
procedure parameter(name, doc, value) {
    var text;
    display = hexadecimal!;
    text = "" @ double(value);
    display = decimal!;
    text = bashevaluate("printf %.17g " @ text);
    if value == floor(value) && abs(value) < 10^17 then text = text @ ".0";
    print("");
    print("///", doc);
    print("pub const " @ name @ ": f64 = " @ text @ ";");
    return value;
};

/* The same for a count, as a `u32`. */
procedure count_parameter(name, doc, value) {
    print("");
    print("///", doc);
    print("pub const " @ name @ ": u32 = " @ value @ ";");
    return value;
};

/* The best `given` + sum of c_i x^exponents[i] for `f` on `span`, where `kind` is `relative` or
   `absolute`. Prints the c_i. `formats` has one format for each, or ends in `...`. `what` says in
   words what `f` is. */
procedure fit_with(name, what, f, given, exponents, formats, span, kind) {
    var p, miss, power, values, recipe;
    p = fpminimax(f, exponents, formats, span, kind, floating, given);
    if kind == relative then miss = dirtyinfnorm(p / f - 1, span)
    else miss = dirtyinfnorm(p - f, span);
    values = [||];
    for power in exponents do values = values :. coeff(p - given, power);
    recipe = "On [" @ brief(inf(span)) @ ", " @ brief(sup(span)) @ "], with " @ kind @ " error 2^";
    recipe = recipe @ brief(log2(miss)) @ ": fpminimax in " @ formats[0] @ " over the degrees";
    numbers(name, [|what, recipe, "`" @ exponents @ "`."|], values);
};

/* The usual case: one format, and relative error. */
procedure fit(name, what, f, given, exponents, format, span) {
    fit_with(name, what, f, given, exponents, [|format...|], span, relative);
};

/* `count` degrees from `first` on, `step` apart. */
procedure degrees(first, step, count) {
    var all, i;
    all = [||];
    for i from 0 to count - 1 do all = all :. round(first + i * step, 53, RN);
    return all;
};

/* A double of 21 bits has a zero low word, so an instruction can hold it. Any other takes two
   instructions to load. */
SHORT = 21;

/* The usual case in double, with as many SHORT coefficients, from the highest down, as keep the
   error below 2^-bits. */
procedure fit_short(name, what, f, given, exponents, span, bits) {
    var formats, tried, long, fits, i;
    formats = [|double...|];
    long = length(exponents);
    fits = true;
    while fits && long > 0 do {
        long = long - 1;
        tried = [||];
        for i from 0 to length(exponents) - 1 do
            if i < long then tried = tried :. double else tried = tried :. SHORT;
        fits = dirtyinfnorm(fpminimax(f, exponents, tried, span, relative, floating, given) / f - 1,
            span) < 2^(-bits);
        if fits then formats = tried;
    };
    fit_with(name, what, f, given, exponents, formats, span, relative);
};

/* A `Constant` whose words all have its sign, so that an infinity times each sums to an infinity.
   Its first double has the format `first`. */
procedure split_constant(name, doc, value, first) {
    var formats, format, words, rest, text;
    text = [||];
    for formats in [|[|single, single, single|], [|first, double, double|]|] do {
        words = [||];
        rest = value;
        for format in formats do {
            words = words :. round(rest, format, RZ);
            rest = rest - words[length(words) - 1];
        };
        text = text :. quoted(words);
    };
    print("");
    print("///", doc);
    print("pub const " @ name @ ": Constant = Constant { float: [" @ text[0] @ "], double: [" @
        text[1] @ "] };");
};
