"""ID numbers and a class list's order stay out of a lesson."""

import random

import pytest


@pytest.mark.parametrize(
    "heading",
    [
        *("ID number", "SID", "Roll", "Roll No.", "student_id", "StudentID", "SIS User ID"),
        *("Student number", "Matrikelnummer", "Candidate #", "Reg. no"),
    ],
)
def test_a_heading_marks_even_short_ids(read_table, get_error, heading):
    text = f"{heading},Score\n17,55\n4,62\n120,71\n"
    assert f"column {heading} may hold people's IDs" in get_error(text)
    assert read_table(text, x=heading).points == [(17, 55), (4, 62), (120, 71)]


@pytest.mark.parametrize(
    "text",
    [
        "Tunnus,Pisteet\n48213,55\n49102,62\n47755,71\n",
        "Nimi,Tunnus,Pisteet\nAino,202411,55\nEero,202433,62\nAino,202411,71\n",
        "Nimi,Tunnus,Pisteet\nAino,41041.0,55\nEero,,62\nVeera,41302.0,71\n",
        "Nimi,Puhelin,Pisteet\nAino,+358401230,55\nEero,+46701230,62\n",
        "Nimi,Tunnus,Pisteet\nAino,017,55\nEero,240,62\n",
        "Pisteet,Tunnus\n55,2023101\n62,2023118\n",
        "Nimi,Tunnus,Pisteet\nAino,71041,55\nEero,71187,61\nTotal,142228,116\n",
        'Student ID,Mark\n"20,231,001",55\n"20,231,187",62\n',
        "学号,成绩\n1,55\n2,62\n",
        "Aino,88213,55\nEero,80114,62\nVeera,87002,71\n",
    ],
)
def test_ids_are_never_selected_automatically(get_error, text):
    error = get_error(text)
    assert "may hold people's IDs" in error and "--x and --y" in error


def test_ids_are_passed_over_with_a_remark(read_table):
    result = read_table("Nimi,Tunnus,h,p\nAino,71041,3,55\nEero,71187,1,62\n")
    assert result.points == [(1, 62), (3, 55)]
    assert "column Tunnus may hold people's IDs: left out" in result.remarks


@pytest.mark.parametrize(
    "text",
    [
        "Student debt,Score\n21043,55\n34511,62\n",
        "name,pay,age\nAl,41000,31\nBo,52500,45\n",
        "name,height,weight\nAl,172,70\nBo,165,61\nCy,181,84\n",
        "year,sales\n2001,4\n2002,9\n",
        "name,year,mark\nAl,2016,55\nBo,2017,62\nCy,2019,41\n",
        "name,mid,final\nAl,91,55\nBo,100,62\nCy,78,71\nDi,64,100\n",
        "at,area,k\n2 Oak St,1410,245\n7 Elm Rd,1875,324\n9 Ash Ln,1124,196\n3 Fir Ct,2351,405\n",
        "at,Area (sq ft),beds\nOak,1411,3\nElm,1875,2\nAsh,1124,2\n",
        "at,area,price\n12 Oak St,1411,245995\n7 Elm Rd,1875,212500\n9 Ash Ln,1124,199999\n",
        "year,people\n1990,2481023\n2000,2814219\n2010,3087455\n2020,3394491\n",
        "name,height,shoe\nAl,172,44\nBo,165,41\nCy,181,42\nDi,158,43\n",
        "name,hours,points\nAl,4,417\nBo,2,602\nCy,7,858\nDi,6,330\n",
        "n,time\n1,4\n2,9\n3,2\n4,7\n",
        "x,note,y\n1,low,3\n2,fair,5\n3,good,7\n4,high,9\n",
        "name,years,pay\nAl,1,40303\nBo,6,42793\nCy,2,49837\n",
        "name,SAT,GPA\nAl,1372,4.0\nBo,1053,3.0\nCy,1057,2.8\n",
        "land,people,clinics\nA,47893573,26\nB,31455484,7\nC,6310986,40\n",
        "price,sold\n21500,4\n24995,9\n28000,2\n",
        "month,change\n01,+5\n02,+12\n03,+7\n",
        "Humid,Acid\n17,55\n4,62\n",
    ],
)
def test_ordinary_whole_numbers_are_not_taken_for_ids(read_table, text):
    assert len(read_table(text).points) == text.count("\n") - 1


@pytest.mark.parametrize("heading", ['""', "Unnamed: 0", "rownames", "No."])
def test_row_numbers_are_never_chosen(get_error, heading):
    assert "is row numbers" in get_error(f"{heading},weight\n1,179\n2,160\n5,243\n")


def test_a_position_in_the_class_list_is_never_chosen(get_error):
    assert "is row numbers" in get_error("序号,姓名,成绩\n1,张伟,55\n2,王芳,62\n3,李娜,48\n")


@pytest.mark.parametrize("labels", [("Al", "Bo", "Cy"), ("S-17", "S-20", "S-31"), (7, 8, 9)])
def test_a_short_class_list_is_sorted(read_table, labels):
    text = "id,x,y\n{},5,60\n{},2,80\n{},2,70\n".format(*labels)
    for flags in {}, {"header": 1, "rows": "2-4"}:
        assert read_table(text, **flags).points == [(2, 70), (2, 80), (5, 60)]


def test_the_order_of_a_long_class_list_says_nothing_of_the_file_s(read_table):
    marks = [(i % 9, 40 + i) for i in range(30)]
    orders = []
    for seed in 1, 2:
        random.Random(seed).shuffle(marks)
        rows = "".join(f"P{i},{x},{y}\n" for i, (x, y) in enumerate(marks))
        orders.append(read_table(f"name,x,y\n{rows}").points)
    assert orders[0] == orders[1] != sorted(marks) == sorted(orders[0])


@pytest.mark.parametrize(
    "labels", [("a", "b", "a", "b"), tuple(f"2024-01-0{day}" for day in "1234"), ("", "", "x", "")]
)
def test_a_table_without_people_keeps_its_order(read_table, labels):
    text = "k,x,y\n{},5,61\n{},2,83\n{},8,72\n{},1,59\n".format(*labels)
    assert [x for x, _ in read_table(text).points] == [5, 2, 8, 1]
