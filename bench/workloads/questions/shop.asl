margin(3).
price(Item, Price) :- margin(M) & Price = Item * 2 + M.
