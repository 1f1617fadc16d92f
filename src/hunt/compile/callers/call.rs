// Reads the arguments of a judge's function, a line of JSON each.
mod gridroute_call {
    type Letters<'a> = std::iter::Peekable<std::str::Chars<'a>>;

    pub trait Argument {
        fn read(letters: &mut Letters) -> Self;
    }

    impl Argument for i32 {
        fn read(letters: &mut Letters) -> Self {
            let digits = std::iter::from_fn(|| letters.next_if(|letter| !",]".contains(*letter)));
            digits.collect::<String>().parse().unwrap()
        }
    }

    impl Argument for String {
        fn read(letters: &mut Letters) -> Self {
            let inside = letters.skip(1).take_while(|letter| *letter != '"');
            inside.collect()
        }
    }

    impl Argument for char {
        fn read(letters: &mut Letters) -> Self {
            String::read(letters).chars().next().unwrap()
        }
    }

    impl<Item: Argument> Argument for Vec<Item> {
        fn read(letters: &mut Letters) -> Self {
            let mut items = Vec::new();
            while letters.next() != Some(']') && letters.next_if_eq(&']').is_none() {
                items.push(Item::read(letters));
            }
            items
        }
    }

    pub fn argument<Value: Argument>() -> Value {
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        Value::read(&mut line.trim().chars().peekable())
    }

    pub fn report(result: impl std::fmt::Debug) {
        let text = format!("{:?}", result).replace(", ", ",");
        println!("\ngridroute-result: {}", text.trim_matches('"'));
    }
}
