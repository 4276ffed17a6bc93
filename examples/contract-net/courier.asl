// Bids its rate times the distance, unless that is beyond its range. A kilometre takes 10 ms.
{ include("$mas-jest/contract-net-participant.asl") }

+!make_offer(deliver(_, Distance), Rate * Distance) : rate(Rate) & range(Range) & Distance <= Range.

+!perform(deliver(Parcel, Distance), delivered(Parcel))
  <- .wait(Distance * 10);
     +carried(Parcel).
