<xml><records>
<record><contributors><authors><author>Author, Ann</author><author>Writer, Bé</author></authors></contributors>
<titles><title><style>Tidy Nets: Sorting Socks with Sparse Attention</style></title><secondary-title>Invented Conference</secondary-title></titles>
<dates><year>2024</year></dates><electronic-resource-num>10.1234/tidy.1</electronic-resource-num>
<abstract>We propose TidyNet, a sparse model that sorts socks by colour and size. On the invented SockBench it reaches 91.5% accuracy, and it is twice as fast as the "dense" baseline; the code is public.</abstract></record>
<record><contributors><authors><author>Placeholder, Cy</author></authors></contributors>
<titles><title><style>A Naïve Baseline for Counting Clouds</style></title><secondary-title>Invented Conference</secondary-title></titles>
<dates><year>2025</year></dates><electronic-resource-num>10.1234/cloud.2</electronic-resource-num>
<abstract>Counting clouds is hard – they merge and split. We show that a naïve counter with $k=3$ thresholds matches large models on the invented CloudCount dataset, at a tenth of the cost.</abstract></record>
</records></xml>
