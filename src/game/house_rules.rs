//! Tables that a scenario brings, in place of the built-in ones.

/// Defines `HouseRules` for the `Setup` in scope, with an optional field for each table and the
/// place that it goes to. Rows of a table under `row_by_row` replace only their namesakes.
macro_rules! house_rules {
    (
        $($table:ident: $kind:ty => $home:ident),* $(,)?
        $(; row_by_row $rows:ident: $rows_kind:ty => $rows_home:ident)?
    ) => {
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct HouseRules {
            $(#[serde(skip_serializing_if = "Option::is_none")] $table: Option<$kind>,)*
            $(#[serde(skip_serializing_if = "Option::is_none")] $rows: Option<$rows_kind>,)?
        }

        impl HouseRules {
            /// The tables that they replace, as files name them.
            pub fn tables(&self) -> Vec<&'static str> {
                let given = [
                    $(self.$table.as_ref().map(|_| stringify!($table)),)*
                    $(self.$rows.as_ref().map(|_| stringify!($rows)),)?
                ];
                given.into_iter().flatten().collect()
            }
        }

        impl Setup {
            /// Lays the scenario's house rules over the tables, and drops any that change nothing.
            pub fn under_house_rules(mut self) -> Self {
                let house = &mut self.scenario.house_rules;
                $(
                    house.$table.take_if(|table| *table == self.$home.$table);
                    house.$table.iter().for_each(|table| self.$home.$table.clone_from(table));
                )*
                $(
                    if let Some(rows) = &mut house.$rows {
                        rows.retain(|key, row| self.$rows_home.$rows.get(key) != Some(row));
                        self.$rows_home.$rows.extend(rows.clone());
                    }
                    house.$rows.take_if(|rows| rows.is_empty());
                )?
                self
            }
        }
    };
}

pub(crate) use house_rules;
